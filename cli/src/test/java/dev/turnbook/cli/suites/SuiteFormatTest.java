package dev.turnbook.cli.suites;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SuiteFormatTest {
  @TempDir Path folder;

  @Test
  void aTextIsTakenAsTypedAndANumberOnlyWhereOneBelongs() throws IOException {
    String yaml =
        """
        script: [no, yes, 007, 1.10, null, 0x1F, 1e3, 2030-01-31, true] # a comment
        assertions: &shared [{replyContains: 1.10, turn: 2}, {judge: 7, atLeast: .5}]
        again: *shared
        """;
    JsonNode suite = read("suite.yaml", yaml);

    assertThat(suite.path("script").valueStream().map(JsonNode::stringValue))
        .containsExactly("no", "yes", "007", "1.10", "null", "0x1F", "1e3", "2030-01-31", "true");
    assertThat(suite.path("again").toString())
        .isEqualTo(
            """
            [{"replyContains":"1.10","turn":2},{"judge":"7","atLeast":0.5}]""");
  }

  @Test
  void whatYamlWouldMisreadIsRefusedWithItsLine() {
    Map.of(
            "- Refund order #7", "Line 3 has a # that",
            "- 😀😀 #7", "Line 3 has a # that",
            "- #7 is late", "Line 3 has a # that",
            "- Note: it is late", "Line 3 has a message with a colon",
            "- !urgent refund", "Line 3 has a text that begins with !",
            "- \"Unclosed\n\n", "from line 3",
            "\t- Tabbed", "Line 3 is not valid YAML",
            "- \u001b", "Line 3 has the character U+001B",
            "- &again [*again]", "too deep",
            "name: again", "Line 3 repeats the field \"name\"")
        .forEach(
            (line, cause) ->
                assertThatThrownBy(() -> read("suite.yaml", "name: shop\nscript:\n" + line))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContaining(cause));
    assertThatThrownBy(() -> read("suite.json", "{\n\"name\": shop}"))
        .hasMessageContaining("line 2");
  }

  @Test
  void anyTextSurvivesWritingAndReading() {
    List<String> texts = new ArrayList<>(List.of("😀".repeat(2000), "a" + "😀".repeat(2000)));
    texts.addAll(List.of("no", "007", "1.10", "~", "null", "", "a #7", "a#7", "a: b", "a:", "- a"));
    texts.addAll(List.of(" a ", "a\n", "a\n\n", "\n a", " a\nb", "a \nb", "a\r\nb", "\ta", "---"));
    texts.addAll(List.of("!a", "*a", "&a", "'", "\"", "\\", "${A}", "\u001b\0", "a\u0085b", "<<"));
    texts.addAll(List.of("a\u2028b", "a\n\u2028b", "\ufeffa", "a\u00a0", "a\n\u0085b"));
    JsonNode suite = Json.OWN.valueToTree(Map.of("script", texts));

    for (String name : List.of("suite.yaml", "suite.json")) {
      SuiteFormat.write(suite, folder.resolve(name));
      assertThat(SuiteFormat.read(folder.resolve(name)).path("script").valueStream())
          .map(JsonNode::stringValue)
          .containsExactlyElementsOf(texts);
    }
  }

  @Test
  void aFileFromWindowsReadsTheSameOrIsRefused() throws IOException {
    for (String name : List.of("suite.yaml", "suite.json")) {
      String text = "{\r\n\"name\": \"Café\"}\r\n";
      for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
        Path file = Files.writeString(folder.resolve(name), '\ufeff' + text, charset);
        assertThat(SuiteFormat.read(file).path("name").stringValue()).isEqualTo("Café");
      }
      Path latin = Files.writeString(folder.resolve(name), text, StandardCharsets.ISO_8859_1);
      assertThatThrownBy(() -> SuiteFormat.read(latin)).hasMessageContaining("Save it as UTF-8");
    }
  }

  private JsonNode read(String name, String text) throws IOException {
    return SuiteFormat.read(Files.writeString(folder.resolve(name), text));
  }
}
