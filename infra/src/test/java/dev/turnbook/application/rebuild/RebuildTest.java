package dev.turnbook.application.rebuild;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.Everywhere;
import dev.turnbook.infra.support.Mongod;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.reader.turn.TraceContext;
import dev.turnbook.reader.turn.TraceReader;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Turns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RebuildTest {
  /** An earlier release, which read no replies, and nothing at all of spans marked as new. */
  private static final TraceReader OLD_READER =
      (spans, values) -> {
        boolean unknown =
            spans.stream().anyMatch(span -> span.attributes().get("new.dialect") != null);
        return new TraceReader.Reading(
            Turns.read(spans).stream()
                .map(
                    turn ->
                        new Turn(
                            turn.traceIds(),
                            turn.startedAt(),
                            turn.endedAt(),
                            unknown ? null : turn.user(),
                            null,
                            turn.error(),
                            turn.steps(),
                            turn.charges(),
                            turn.flags(),
                            turn.link(),
                            turn.strayResults(),
                            turn.voice()))
                .toList(),
            TraceContext.NONE);
      };

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBetterReaderIsComparedSwitchedToAndRolledBack(boolean cluster) {
    Map<String, String> settings = cluster ? Stores.cluster() : Map.of();
    try (TestServer old = new TestServer(folder, settings, OLD_READER)) {
      old.admin()
          .send(
              aTurn("better", "q", "a"),
              aTurn("same", "q", null),
              aTurn("empty", "q", "a").with("new.dialect", 1));
    }
    try (TestServer server = new TestServer(folder, settings)) {
      Api api = server.admin();
      String path = rebuild(api);
      assertThat(api.get(path + "/changes").ok().path("items"))
          .map(change -> change.path("differences").toString())
          .containsExactlyInAnyOrder("[\"words\"]", "[\"words\",\"signals\"]");
      assertThat(exchanges(api.read("better"))).containsExactly("q>");
      assertThat(api.find("empty")).isEmpty();
      api.send(aTurn("meanwhile", "r", "b"));

      assertThat(api.call("POST", path + "/switch").ok().path("state").asString())
          .isEqualTo("live");
      assertThat(
              Stream.of("better", "empty", "meanwhile")
                  .flatMap(chat -> exchanges(api.read(chat)).stream()))
          .containsExactly("q>a", "q>a", "r>b");
      assertThat(Stream.of("better", "same").map(chat -> api.read(chat).path("version").asInt()))
          .containsExactly(4, 3);

      assertThat(api.get("/audit/verify").ok().path("ok").asBoolean()).isTrue();

      api.call("POST", path + "/rollback").ok();
      assertThat(exchanges(api.read("better"))).containsExactly("q>");
      assertThat(api.read("better").path("version").asInt()).isEqualTo(5);
      assertThat(api.get("/audit/verify").ok().at("/broken/problem").asString())
          .isEqualTo("read-differently");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void erasureReachesEveryGenerationAndADroppedOneLeavesNothing(boolean cluster) {
    Map<String, String> settings = cluster ? Stores.cluster() : Map.of();
    String secret = Everywhere.incompressible(1);
    try (TestServer server = new TestServer(folder, settings)) {
      Api api = server.admin();
      Everywhere stores = new Everywhere(folder, settings, server);
      api.send(aTurn("erased", secret, "a"), aTurn("kept", "q", "a"));
      String path = rebuild(api);

      api.post("/erasures", "{\"externalId\":\"erased\"}").ok();
      await().atMost(Duration.ofMinutes(1)).until(() -> !stores.holds(secret));

      assertThat(api.call("DELETE", "/rebuilds/first").status()).isEqualTo(409);
      api.call("POST", path + "/switch").ok();
      assertThat(api.call("DELETE", "/rebuilds/first").status()).isEqualTo(204);
      assertThat(api.call("POST", path + "/rollback").status()).isEqualTo(409);
      assertThat(folder.resolve("read-model.db")).doesNotExist();
      server.close();
      server.start();
      assertThat(server.admin().listed("")).containsExactly("kept");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDeletedReadModelIsAnnouncedOnlyIfAnotherReaderProjectsIt(boolean cluster)
      throws IOException {
    Map<String, String> settings = cluster ? Stores.cluster() : Map.of();
    String cursor;
    try (TestServer old = new TestServer(folder, settings, OLD_READER)) {
      old.admin().send(aTurn("better", "q", "a"), aTurn("empty", "q", "a").with("new.dialect", 1));
      old.admin().importMessages("imported", Chats.user("q")).ok();
      cursor = old.admin().get("/changes").ok().path("nextCursor").asString();
    }
    try (TestServer upgraded = new TestServer(folder, settings)) {
      finishAnnouncing(upgraded);
      assertThat(upgraded.admin().get("/changes?cursor=" + cursor).ok().path("items")).isEmpty();
    }

    try (TestServer server = new TestServer(folder, withoutReadModel(settings))) {
      Api api = server.admin();
      finishAnnouncing(server);
      JsonNode page = api.get("/changes?cursor=" + cursor).ok();
      assertThat(page.findValuesAsString("id"))
          .containsExactlyInAnyOrder(
              api.read("better").path("id").asString(), api.read("empty").path("id").asString());
      assertThat(exchanges(api.read("better"))).containsExactly("q>a");
      cursor = page.path("nextCursor").asString();
    }

    try (TestServer server = new TestServer(folder, withoutReadModel(settings))) {
      finishAnnouncing(server);
      assertThat(server.admin().get("/changes?cursor=" + cursor).ok().path("items")).isEmpty();
    }
  }

  @Test
  void aChatThatCannotBeReadAgainHoldsUpNoOtherAnnouncement() throws IOException {
    try (TestServer old = new TestServer(folder, Map.of(), OLD_READER)) {
      old.admin().send(aTurn("damaged", "q", "a"), aTurn("better", "q", "a"));
      old.execute(
          "UPDATE payload SET data = salt WHERE trace_id IS NOT NULL AND conversation_id = ?",
          old.admin().read("damaged").path("id").asString());
    }

    try (TestServer server = new TestServer(folder, withoutReadModel(Map.of()))) {
      finishAnnouncing(server);
      assertThat(server.admin().read("better").path("version").asInt()).isEqualTo(4);
    }
  }

  @Test
  void aGenerationThatAnotherReaderProjectsAnewIsComparedAgain() throws IOException {
    String id;
    try (TestServer old = new TestServer(folder, Map.of(), OLD_READER)) {
      old.admin().send(aTurn("better", "q", "a"));
      id = old.admin().get(rebuild(old.admin())).ok().path("id").asString();
    }
    Files.delete(folder.resolve(DataFolder.readModel(id)));

    try (TestServer server = new TestServer(folder)) {
      await().until(() -> server.admin().get("/rebuilds/" + id).ok().path("changed").asInt() == 1);
    }
  }

  @Test
  void aRebuildFailsRatherThanHideARemovedConversation() {
    try (TestServer server = new TestServer(folder)) {
      Api api = server.admin();
      api.send(aTurn("removed", "q", "a"));
      api.send(aTurn("kept", "q", "a"));
      server.execute(
          "DELETE FROM event WHERE conversation_id = ?", api.read("removed").path("id").asString());

      String path = "/rebuilds/" + api.call("POST", "/rebuilds").ok().path("id").asString();

      assertThat(
              await()
                  .until(() -> api.get(path).ok(), rebuild -> rebuild.hasNonNull("failure"))
                  .path("failure")
                  .asString())
          .endsWith("Run verify.");
      assertThat(api.call("POST", path + "/switch").status()).isEqualTo(409);
    }
  }

  private static String rebuild(Api api) {
    String path = "/rebuilds/" + api.call("POST", "/rebuilds").ok().path("id").asString();
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> api.get(path).ok().path("state").asString().equals("ready"));
    return path;
  }

  private Map<String, String> withoutReadModel(Map<String, String> settings) throws IOException {
    Files.deleteIfExists(folder.resolve("read-model.db"));
    return settings.isEmpty()
        ? settings
        : Stores.with(settings, "TURNBOOK_MONGODB_URI", Mongod.shared().newDatabaseUri());
  }

  private static void finishAnnouncing(TestServer server) {
    server.component(Reprojections.class).check();
    await().until(() -> !server.component(GenerationRegistry.class).isAnnouncing());
  }
}
