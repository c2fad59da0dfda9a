package dev.turnbook.application.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SetUpGuidesTest {
  /** Every exporter in a process reads these variables, including those of libraries' makers. */
  @Test
  void noGuidePutsTheKeyInOpenTelemetrysVariables() throws IOException {
    try (Stream<Path> docs = Files.walk(Path.of("../docs"))) {
      assertThat(Stream.concat(docs, Stream.of(Path.of("../README.md"))))
          .filteredOn(page -> page.toString().endsWith(".md"))
          .allSatisfy(
              page -> assertThat(page).content().doesNotContainPattern("OTLP_\\w*HEADERS *="));
    }
  }
}
