package dev.turnbook.command.privacy.retention;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.Everywhere;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExpiryTest {
  @Test
  void heldSpansAreGoneFromTheDiskAfterSevenDays(@TempDir Path folder) {
    try (TestServer server = new TestServer(folder)) {
      Api api = server.admin();
      Everywhere stores = new Everywhere(folder, Map.of(), server);
      TestSpan old = aTurn("chat", "q", "a");
      TestSpan young = aTurn("chat", "r", "b").atMinute(1);
      String oldSecret = Everywhere.incompressible(1);
      String youngSecret = Everywhere.incompressible(2);
      api.send(old.tool("old").with("note", oldSecret));
      server.advance(Duration.ofHours(1));
      api.send(young.tool("young").with("note", youngSecret));
      assertThat(stores.holds(oldSecret)).isTrue();

      server.advance(Duration.ofDays(7).minusMinutes(30));

      await().until(() -> api.stat("heldSpans") == 1 && !stores.holds(oldSecret));
      assertThat(stores.holds(youngSecret)).isTrue();
      assertThat(api.get("/traces/" + old.traceId()).status()).isEqualTo(404);
      api.send(old, young);
      assertThat(api.read("chat").path("turns").valueStream().map(Chats::stepNames))
          .containsExactly(List.of(), List.of("young"));
    }
  }
}
