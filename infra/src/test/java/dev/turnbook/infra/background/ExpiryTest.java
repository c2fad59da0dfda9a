package dev.turnbook.infra.background;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExpiryTest {
  @Test
  void heldSpansAreGoneFromTheDiskAfterSevenDays(@TempDir Path folder) {
    try (TestServer server = new TestServer(folder)) {
      Api api = server.admin();
      TestSpan old = aTurn("chat", "q", "a");
      TestSpan young = aTurn("chat", "r", "b").atMinute(1);
      String oldSecret = incompressible(1);
      String youngSecret = incompressible(2);
      api.send(old.tool("old").with("note", oldSecret));
      server.advance(Duration.ofHours(1));
      api.send(young.tool("young").with("note", youngSecret));
      assertThat(isOnDisk(folder, oldSecret)).isTrue();

      server.advance(Duration.ofDays(7).minusMinutes(30));

      await().until(() -> api.stat("heldSpans") == 1 && !isOnDisk(folder, oldSecret));
      assertThat(isOnDisk(folder, youngSecret)).isTrue();
      assertThat(api.get("/traces/" + old.traceId()).status()).isEqualTo(404);
      api.send(old, young);
      assertThat(api.read("chat").path("turns").valueStream().map(Chats::stepNames))
          .containsExactly(List.of(), List.of("young"));
    }
  }

  /** Short and evenly spread, so that zstd stores it as it is. */
  private static String incompressible(long seed) {
    return new Random(seed)
        .ints(24, 0x4E00, 0x9FFF)
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  private static boolean isOnDisk(Path folder, String text) {
    String bytes = new String(text.getBytes(UTF_8), ISO_8859_1);
    // Closing any handle on a file drops this process's locks on it, which is harmless with one
    // process.
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        if (Files.readString(file, ISO_8859_1).contains(bytes)) {
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
