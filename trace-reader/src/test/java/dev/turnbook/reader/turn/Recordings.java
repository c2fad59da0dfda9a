package dev.turnbook.reader.turn;

import dev.turnbook.reader.otlp.OtlpEncoding;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** What real SDKs exported for scripted chats, a folder for each. */
final class Recordings {
  private Recordings() {}

  static Stream<Named<Path>> folders() throws IOException, URISyntaxException {
    return list(Path.of(Recordings.class.getResource("/recordings").toURI())).stream()
        .map(folder -> Named.of(folder.getFileName().toString(), folder));
  }

  /** All of a folder's requests as one. */
  static ExportTraceServiceRequest read(Path folder) throws IOException {
    var all = ExportTraceServiceRequest.newBuilder();
    for (Path file : list(folder)) {
      if (!file.endsWith("expected.json")) {
        var encoding = file.toString().endsWith(".pb") ? OtlpEncoding.PROTOBUF : OtlpEncoding.JSON;
        all.mergeFrom(
            encoding
                .read(Files.readAllBytes(file), ExportTraceServiceRequest.newBuilder())
                .build());
      }
    }
    return all.build();
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }
}
