package dev.turnbook.infra.files;

import dev.turnbook.reader.otlp.OtlpEncoding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * A file of OTLP requests. The name tells protobuf from JSON, since either can begin with a line
 * feed.
 */
public final class OtlpFile {
  private static final Pattern PROTOBUF_NAME =
      Pattern.compile("\\.(pb|binpb|protobuf|bin)(\\.gz)?$");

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
}
