package dev.turnbook.infra.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.application.files.FileRecord;
import dev.turnbook.application.files.JsonFile;
import dev.turnbook.application.files.OtlpFile;
import dev.turnbook.application.files.RecordSink;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.ExactJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Input files, in which reading goes on after broken JSON. */
final class FilesTarget implements Target {
  @Override
  public List<byte[]> seeds() {
    return Target.utf8(
        "{\"a\":1e2}\n{\"b\":[\n{\"c\":\"é\"}\r\n7 null",
        "[\n{\"a\":1},\n{\"b\":},\n{\"c\":[true]}\n]\n[[]]",
        "{\"resourceSpans\":[{\"scopeSpans\":[{\"spans\":[{\"name\":\"n\"}]}]}]}\n{\"resourceLogs\":[]}");
  }

  @Override
  public void check(byte[] content) throws IOException {
    List<String> places = new ArrayList<>();
    JsonFile.read(
        new ByteArrayInputStream(content),
        new RecordSink() {
          @Override
          public void accept(FileRecord record) {
            note(record.place());
            assertThat(ExactJson.stored(record.bytes())).isNotNull();
            try {
              assertThat(OtlpFile.spans(Path.of("file.json"), record)).isNotEmpty();
            } catch (Refusal refusal) {
              assertThat(refusal.detail()).isNotBlank();
            }
          }

          @Override
          public void unreadable(String place, String cause) {
            note(place);
          }

          private void note(String place) {
            places.add(place);
            assertThat(places.size()).as("reading moves on").isLessThanOrEqualTo(content.length);
            assertThat(place).matches(":[1-9]\\d*( \\(item \\d+\\))?");
          }
        });
  }
}
