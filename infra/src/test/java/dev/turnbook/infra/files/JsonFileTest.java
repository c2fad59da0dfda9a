package dev.turnbook.infra.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonFileTest {
  @Test
  void zerosAfterABreakCostNoLaterRecord() throws IOException {
    assertThat(read("{\"a\":\n{\0\0\0\0\0\0\0x\n{\"b\":1}\n"))
        .containsExactly(":1 unreadable", ":2 unreadable", ":3 {\"b\":1}");
  }

  @Test
  void zerosAtTheStartCostNoLaterRecord() throws IOException {
    assertThat(read("\0\0\0\0\0\0\0\0\n{\"b\":1}\n"))
        .containsExactly(":1 unreadable", ":2 {\"b\":1}");
  }

  @Test
  void aByteOrderMarkNamesTheEncoding() throws IOException {
    assertThat(read("\u00ef\u00bb\u00bf{}")).containsExactly(":1 {}");
    assertThat(read("\u00ff\u00fe{\0}\0")).containsExactly(":1 {}");
    assertThat(read("\u00ff\u00fe\0\0{}")).containsExactly(":1 unreadable");
  }

  private static List<String> read(String bytes) throws IOException {
    List<String> read = new ArrayList<>();
    JsonFile.read(
        bytes.getBytes(ISO_8859_1),
        new RecordSink() {
          @Override
          public void accept(FileRecord record) {
            read.add(record.place() + ' ' + new String(record.bytes(), UTF_8));
          }

          @Override
          public void unreadable(String place, String cause) {
            read.add(place + " unreadable");
          }
        });
    return read;
  }
}
