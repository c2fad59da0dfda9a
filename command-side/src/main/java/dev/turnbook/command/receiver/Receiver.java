package dev.turnbook.command.receiver;

import com.google.protobuf.Message;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.identity.Caller;

/** Takes the export requests of one OTLP signal, over any transport. */
public interface Receiver {
  /** The {@link dev.turnbook.reader.otlp.Footprint} of a request. */
  long footprint(OtlpEncoding encoding, byte[] body);

  /** Returns the export response, once what was accepted is on disk. */
  Message receive(Caller caller, OtlpEncoding encoding, byte[] body);
}
