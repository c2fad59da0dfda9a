package dev.turnbook.cli.suites;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.io.CharStreams;
import dev.turnbook.command.http.body.BodyLimit;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;

/** Reads and writes a suite's file, which is JSON if its name says so and otherwise YAML. */
public final class SuiteFormat {
  private static final Pattern FILE_NAME = Pattern.compile("(?is).*\\.(ya?ml|json)");

  private SuiteFormat() {}

  public static boolean isFileName(String name) {
    return FILE_NAME.matcher(name).matches();
  }

  /** Throws a {@link Refusal} that says what is wrong with the file, and where. */
  static JsonNode read(Path file) {
    String text = text(file);
    JsonNode suite = isJson(file) ? parseJson(text) : SuiteYaml.parse(text);
    if (!suite.isObject()) {
      throw Refusal.invalid("It must hold a suite, with its name and cases.");
    }
    return suite;
  }

  public static void write(JsonNode suite, Path file) {
    try {
      Files.createDirectories(requireNonNullElse(file.toAbsolutePath().getParent(), file));
      Files.write(file, (isJson(file) ? json(suite) : yaml(suite)).getBytes(UTF_8));
    } catch (IOException e) {
      throw new OperatorError("%s cannot be written: %s".formatted(file, e), e);
    }
  }

  public static String yaml(JsonNode suite) {
    return YamlLayout.write(suite);
  }

  private static String json(JsonNode suite) {
    DefaultIndenter lines = new DefaultIndenter("  ", "\n");
    DefaultPrettyPrinter layout =
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                    .withArrayEmptySeparator(""))
            .withArrayIndenter(lines)
            .withObjectIndenter(lines);
    return Json.OWN.writer().with(layout).writeValueAsString(suite) + '\n';
  }

  private static boolean isJson(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
  }

  private static JsonNode parseJson(String text) {
    try {
      return Json.INPUT.reader().with(StreamReadFeature.STRICT_DUPLICATE_DETECTION).readTree(text);
    } catch (JacksonException e) {
      throw Refusal.invalid("It is not valid JSON: " + Json.explain(e));
    }
  }

  private static String text(Path file) {
    try (InputStream bytes = Files.newInputStream(file)) {
      if (Files.size(file) > BodyLimit.STANDARD.bytes()) {
        throw BodyLimit.STANDARD.exceededBy("It");
      }
      return CharStreams.toString(new YamlUnicodeReader(bytes));
    } catch (NoSuchFileException e) {
      throw Refusal.invalid("There is no such file.");
    } catch (CharacterCodingException e) {
      throw Refusal.invalid("Save it as UTF-8, or as UTF-16 with a byte-order mark.");
    } catch (IOException e) {
      throw Refusal.invalid("It cannot be read: " + e);
    }
  }
}
