package dev.turnbook.application.files;

import dev.turnbook.reader.export.Exports;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.core.JsonParser;

/**
 * A file of OTLP requests. The file's name tells protobuf from JSON, since either can begin with a
 * line feed.
 */
public final class OtlpFile {
  private static final Pattern PROTOBUF_NAME =
      Pattern.compile("\\.(pb|binpb|protobuf|bin)(\\.gz)?$");

  private static final Pattern LOGS_NAME = Pattern.compile("(?<![a-z])logs(?![a-z])");

  private OtlpFile() {}

  public static void read(Path file, RecordSink sink) throws IOException {
    if (!PROTOBUF_NAME.matcher(InputFiles.name(file)).find()) {
      JsonFile.read(file, sink);
      return;
    }
    try (InputStream in = InputFiles.open(file)) {
      sink.accept(new FileRecord("", OtlpEncoding.PROTOBUF, in.readAllBytes()));
    }
  }

  /** The spans in one of the file's requests, or the carriers of its GenAI log events. */
  public static List<ReceivedSpan> spans(Path file, FileRecord record) {
    List<ReceivedSpan> spans =
        holdsLogs(file, record)
            ? Exports.logCarriers(record.encoding(), record.bytes())
            : Exports.spans(record.encoding(), record.bytes());
    if (spans.isEmpty()) {
      throw Refusal.invalid("The request holds no spans or GenAI log events");
    }
    return spans;
  }

  private static boolean holdsLogs(Path file, FileRecord record) {
    if (record.encoding() == OtlpEncoding.PROTOBUF) {
      return LOGS_NAME.matcher(InputFiles.name(file.getFileName())).find();
    }
    try (JsonParser json = Json.OWN.createParser(record.bytes())) {
      json.nextToken();
      String first = json.nextName();
      return "resourceLogs".equals(first) || "resource_logs".equals(first);
    }
  }
}
