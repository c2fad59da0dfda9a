package dev.turnbook.application.rebuild;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.JarProcess;
import dev.turnbook.infra.support.Stores;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RebuildIT {
  private static final Map<String, String> KEY = Map.of("TURNBOOK_ADMIN_KEY", "key");

  /** Enough for several of the projection's batches, so that the kill comes between two. */
  private static final int TURNS = 8000;

  @TempDir Path folder;

  @Test
  void aRebuildGoesOnAfterAKillAndTheCommandSwitchesToIt() throws IOException {
    String path;
    try (JarProcess doomed = new JarProcess(folder, KEY, "serve")) {
      Api api = doomed.awaitServer("key");
      for (int from = 0; from < TURNS; from += 1000) {
        api.sendWithoutWaiting(
            IntStream.range(from, from + 1000)
                .mapToObj(turn -> aTurn("chat-" + turn / 4, "q" + turn, "a"))
                .toList());
      }
      await().atMost(Duration.ofMinutes(2)).until(() -> api.get("/stats").status() == 200);
      path = "/rebuilds/" + api.call("POST", "/rebuilds").ok().path("id").asString();
      JsonNode begun =
          await()
              .pollInterval(Duration.ofMillis(5))
              .atMost(Duration.ofMinutes(1))
              .until(
                  () -> api.call("GET", path).ok(),
                  rebuild -> rebuild.path("progress").asDouble() > 0);
      assertThat(begun.path("state").asString()).isEqualTo("running");
    }

    try (JarProcess restarted = new JarProcess(folder, KEY, "serve")) {
      Api api = restarted.awaitServer("key");
      assertThat(api.call("GET", path).ok().path("progress").asDouble()).isPositive();
      try (JarProcess command =
          new JarProcess(
              folder,
              Stores.with(KEY, "TURNBOOK_URL", api.url().toString()),
              "rebuild",
              "--switch")) {
        assertThat(command.exitCode()).as(command::output).isZero();
        assertThat(command.output()).contains("100%", "0 changed conversations", "It is live");
      }
      assertThat(api.get(path).ok().path("state").asString()).isEqualTo("live");
      assertThat(List.of(api.stat("conversations"), api.stat("turns")))
          .containsExactly(TURNS / 4L, (long) TURNS);
    }
  }
}
