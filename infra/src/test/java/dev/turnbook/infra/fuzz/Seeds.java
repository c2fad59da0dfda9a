package dev.turnbook.infra.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What the fuzzer starts from. Paths are relative to this module. */
public final class Seeds {
  /** The short string literals of the reader, so a new dialect's keys need no listing here. */
  static final List<String> WORDS = literals(Path.of("../trace-reader/src/main/java"));

  static final List<String> ODD_JSON =
      List.of(
          "null",
          "true",
          "false",
          "0",
          "-1",
          "1",
          "0.5",
          "-0.0",
          "1e400",
          "1e-400",
          "1e999999999",
          "1e-999999999",
          "1e2147483647",
          "2147483648",
          "999999999999999",
          "9223372036854775807",
          "-9223372036854775808",
          "99999999999999999999",
          "[]",
          "{}",
          "[null]",
          "[[]]",
          "[{}]",
          "\"\"",
          "\" \"",
          "\"NaN\"",
          "\"\\ud83d\"",
          "\"\\u0000\"",
          "\"😀\"",
          "\"1e999999999\"",
          "\"1e9999999999\"",
          "\"[{\"",
          "\"{'a': None}\"",
          "\"data:;base64,\"",
          "\"data:image/png;base64," + "iVBORw0K".repeat(200) + '"',
          "\"9999-12-31T23:59:59Z\"",
          "\"0000-01-01T00:00:00Z\"",
          "\"+999999999-01-01T00:00:00Z\"",
          "[".repeat(190) + "]".repeat(190));

  private Seeds() {}

  /** The recorded requests whose file names match. */
  static List<Path> recorded(String regex) {
    return Stream.of("../trace-reader", ".")
        .flatMap(module -> files(Path.of(module, "src/test/resources/recordings")).stream())
        .filter(file -> file.getFileName().toString().matches(regex))
        .toList();
  }

  static OtlpEncoding encoding(Path file) {
    return file.toString().endsWith(".pb") ? OtlpEncoding.PROTOBUF : OtlpEncoding.JSON;
  }

  /** The values of a JSON Lines file among the test resources. */
  public static List<JsonNode> jsonLines(String name) {
    return new String(bytes(Path.of("src/test/resources", name)), UTF_8)
        .lines()
        .map(Json.OWN::readTree)
        .toList();
  }

  static byte[] bytes(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> literals(Path sources) {
    Pattern literal = Pattern.compile("\"([\\w.:/$-]{1,60})\"");
    return files(sources).stream()
        .flatMap(file -> literal.matcher(new String(bytes(file), UTF_8)).results())
        .map(match -> match.group(1))
        .distinct()
        .toList();
  }

  private static List<Path> files(Path folder) {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
