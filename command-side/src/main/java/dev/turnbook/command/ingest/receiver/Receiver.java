package dev.turnbook.command.ingest.receiver;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.identity.Caller;

/** Takes the export requests of one OTLP signal, over any transport. */
public interface Receiver {
  /** Returns the export response, once what was accepted is on disk. */
  Message receive(Caller caller, OtlpEncoding encoding, ByteString body);
}
