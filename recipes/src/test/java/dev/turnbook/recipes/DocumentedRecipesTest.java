package dev.turnbook.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentedRecipesTest {
  @ParameterizedTest
  @ValueSource(strings = {"TurnbookFilter", "TurnbookTracing"})
  void theDocsShowTheTestedCode(String recipe) throws IOException {
    String source =
        Files.readString(Path.of("src/test/java/dev/turnbook/recipes", recipe + ".java"));

    assertThat(Files.readString(Path.of("../docs/reference/frameworks.md")))
        .contains("```java\n" + source.substring(source.indexOf("import ")) + "```");
  }
}
