package dev.turnbook.infra.axon;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.application.database.Database;
import dev.turnbook.infra.axonserver.fake.FakeAxonServer;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.shared.event.ConversationEvent;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.axonframework.config.ProcessingGroup;
import org.axonframework.eventhandling.EventHandler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventProcessorsTest {
  @TempDir Path folder;

  /** Fails the batch of the example's group, after the example has written to it. */
  @ProcessingGroup("imports-by-actor")
  record FailsTwice(AtomicInteger calls) {
    @EventHandler
    void on(ConversationEvent.TranscriptReplaced event) {
      switch (calls.incrementAndGet()) {
        case 1 -> throw new IllegalStateException();
        case 2 -> throw new StackOverflowError();
        default -> {}
      }
    }
  }

  @Test
  void onSqlite() {
    eachEventCountsOnceAcrossAKillAndAReplay(Map.of());
  }

  @Test
  void onPostgres() {
    eachEventCountsOnceAcrossAKillAndAReplay(Stores.postgres());
  }

  @Test
  void onAxonServer() {
    try (FakeAxonServer axon = new FakeAxonServer("default", null, false)) {
      eachEventCountsOnceAcrossAKillAndAReplay(Map.of("TURNBOOK_AXON_SERVER", axon.address()));
    }
  }

  private void eachEventCountsOnceAcrossAKillAndAReplay(Map<String, String> settings) {
    try (TestServer server = new TestServer(folder, settings)) {
      server.admin().importMessages("before", user("first")).ok();
      server.admin().send(aTurn("traced", "q", "a"));
      startExample(server);
      server.newWorkspace().importMessages("after", user("first")).ok();
      awaitCounts(server, 1L, 1L);

      String owner = token(server, "owner");
      server.stop("eventProcessors");
      // As a kill leaves the claim, and for longer than this test waits.
      server.execute(
          "UPDATE processor_token SET owner = ?, claimed_at = ?",
          owner,
          Instant.now().plusSeconds(600).toString());
      server.close();
      server.start();
      server.admin().importMessages("before", user("second")).ok();
      startExample(server);
      awaitCounts(server, 1L, 2L);

      server.execute("UPDATE imports_by_actor SET imports = 99");
      server.component(EventProcessors.class).replay("imports-by-actor");
      awaitCounts(server, 1L, 2L);
    }
  }

  @Test
  void aBatchThatFailsIsUndoneAndTriedAgainAndThenNothingIsWritten() {
    try (TestServer server = new TestServer(folder)) {
      server.admin().importMessages("chat", user("first")).ok();
      server.admin().importMessages("chat", user("second")).ok();
      FailsTwice failing = new FailsTwice(new AtomicInteger());
      server.context().getBeanFactory().registerSingleton("failing", failing);

      startExample(server);

      awaitCounts(server, 2L);
      assertThat(failing.calls()).hasValue(3);
      String written = token(server, "claimed_at");
      await()
          .during(Duration.ofSeconds(2))
          .until(() -> token(server, "claimed_at").equals(written));
    }
  }

  /** Adds the bean as a component scan would, which would also add it to other tests' servers. */
  private static void startExample(TestServer server) {
    ImportsByActor example = new ImportsByActor(server.component(Database.class));
    server.context().getBeanFactory().registerSingleton("example", example);
    server.component(EventProcessors.class).start();
  }

  private static void awaitCounts(TestServer server, Long... counts) {
    var query = server.sql().sql("SELECT imports FROM imports_by_actor ORDER BY imports");
    await()
        .untilAsserted(() -> assertThat(query.query(Long.class).list()).isEqualTo(List.of(counts)));
  }

  private static String token(TestServer server, String column) {
    return server
        .sql()
        .sql("SELECT " + column + " FROM processor_token")
        .query(String.class)
        .single();
  }
}
