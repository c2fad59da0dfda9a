package dev.turnbook.application.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFileTest {
  private static final String SPREAD =
      "{\n  \"id\": %d,\n  \"list\": [\n    {\n      \"a\": \"b\"\n    },\n    {\n      \"a\": 1\n    }\n  ]\n}";
  private static final String FLAT = "{\"id\":%d,\"list\":[{\"a\":\"b\"},{\"a\":1}]}";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[WARN] retrying page 2",
        "[WARN",
        "[2026-01-01 10:00] {retry}",
        "[1, 2]",
        "[{\"id\":",
        "404 not found",
        "{\"id\":2,\"list\":[",
        "{\"id\":\"cut",
        "{\"id\":\"\u00e9\"}",
        "}",
        "null"
      })
  void aBadLineCostsOnlyItself(String bad) throws IOException {
    assertThat(
            read(
                String.join(
                    "\n", "{\"id\":1}", bad, bad, "{\"id\":4}", " {\"id\":5}", "{\"id\":6}")))
        .map(entry -> entry.replaceFirst(" \\(item \\d\\)", ""))
        .containsExactly(
            ":1 {\"id\":1}",
            ":2 unreadable",
            ":3 unreadable",
            ":4 {\"id\":4}",
            ":5 {\"id\":5}",
            ":6 {\"id\":6}");
  }

  /** Takes each character out of each of three entries, in each layout and encoding. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "lines",
        "spread",
        "indented array",
        "array of lines",
        "cuddled array",
        "one line"
      })
  void aBrokenEntryCostsNoOther(String layout) throws IOException {
    String form = layout.contains("line") ? FLAT : SPREAD;
    for (int broken = 0; broken < 3; broken++) {
      for (int at = 1; at < form.length() - 1; at++) {
        List<String> entries =
            new ArrayList<>(List.of(form.formatted(0), form.formatted(1), form.formatted(2)));
        entries.set(broken, new StringBuilder(entries.get(broken)).deleteCharAt(at).toString());
        String file = laidOut(layout, entries);
        List<String> read = read(file);

        assertThat(read(new String(file.getBytes(UTF_16), ISO_8859_1))).isEqualTo(read);
        assertThat(read).as(file).hasSize(3);
        for (int good = 0; good < 3; good++) {
          assertThat(good == broken || read.get(good).endsWith(FLAT.formatted(good)))
              .as(file)
              .isTrue();
        }
      }
    }
  }

  @Test
  void aRefusalNamesTheEntrysLineAndThePlaceOfItsFault() throws IOException {
    assertThat(
            refusals(
                "[\r\n  {\r\n    \"a\": 1\r\n  },\r\n  {\r\n    \"a\": x\r\n  },\r\n  {\"a\" 1},\r\n  {}\r\n]"))
        .satisfiesExactly(
            first -> assertThat(first).startsWith(":5 ").contains("(line 6,", "lines 5 to 7"),
            second -> assertThat(second).startsWith(":8 ").endsWith("(line 8, column 8)"));
    assertThat(refusals("{\"a\":[1\n{}\n{\"a\":\"caf\u00e9\"}"))
        .containsExactly(
            ":1 Not valid JSON: it ends before its brackets are closed",
            ":3 Not valid JSON: line 3 has bytes that are not UTF-8");
  }

  @Test
  void itemsOfOneLineAreCountedAlsoAfterABreak() throws IOException {
    assertThat(read("[null,{oops},7,{}]"))
        .containsExactly(
            ":1 (item 1) unreadable",
            ":1 (item 2) unreadable",
            ":1 (item 3) unreadable",
            ":1 (item 4) {}");
  }

  @Test
  void anArrayThatIsCutBetweenEntriesIsReported() throws IOException {
    assertThat(refusals("[\n{},\n{},\n"))
        .containsExactly(":3 The file ends inside its array, so entries may be missing");
  }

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

  private static String laidOut(String layout, List<String> entries) {
    return switch (layout) {
      case "indented array" -> "[\n" + String.join(",\n", entries).indent(2) + "]\n";
      case "array of lines" -> '[' + String.join(",\n ", entries) + ']';
      case "cuddled array" -> "[ " + String.join(", ", entries) + " ]";
      case "one line" -> '[' + String.join(",", entries) + ']';
      default -> String.join("\n", entries);
    };
  }

  private static List<String> read(String bytes) throws IOException {
    return read(bytes, cause -> "unreadable");
  }

  private static List<String> refusals(String bytes) throws IOException {
    return read(bytes, cause -> cause).stream().filter(entry -> !entry.endsWith("}")).toList();
  }

  private static List<String> read(String bytes, UnaryOperator<String> wording) throws IOException {
    List<String> read = new ArrayList<>();
    JsonFile.read(
        new ByteArrayInputStream(bytes.getBytes(ISO_8859_1)),
        new RecordSink() {
          @Override
          public void accept(FileRecord record) {
            read.add(record.place() + ' ' + new String(record.bytes(), UTF_8));
          }

          @Override
          public void unreadable(String place, String cause) {
            read.add(place + ' ' + wording.apply(cause));
          }
        });
    return read;
  }
}
