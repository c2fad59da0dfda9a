package dev.turnbook.application.sync;

import static dev.turnbook.infra.support.Chats.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.turnbook.application.jobs.JobRunner;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpHeaders;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class WebhookTest {
  @TempDir Path folder;

  private static Api.Reply subscribe(Api api, String host) {
    return api.post("/subscriptions", "{\"url\":\"http://%s/hook\"}".formatted(host));
  }

  private static String imported(Api api, String chat) {
    return api.importMessages(chat, user("private words")).ok().path("id").asString();
  }

  private static JsonNode awaitFailures(Api api, int failures) {
    return await()
        .until(
            () -> api.call("GET", "/subscriptions").ok().at("/items/0"),
            item -> item.path("failures").asInt() == failures);
  }

  @Test
  void aSignedMessageIsRepeatedAcrossARestartUntilItIsTaken() throws Exception {
    try (LoopbackReceiver receiver = new LoopbackReceiver();
        TestServer server = new TestServer(folder, Map.of(OutboundHosts.SETTING, "127.0.0.1"))) {
      imported(server.admin(), "private-before");
      receiver.answer = LoopbackReceiver.status(500);
      JsonNode made = subscribe(server.admin(), receiver.host()).ok();
      String secret = made.path("secret").asString();
      Api other = server.newWorkspace();
      imported(other, "private-elsewhere");
      String first = imported(server.admin(), "private-first");
      awaitFailures(server.admin(), 1);
      server.advance(Duration.ofMinutes(1));
      JsonNode failing = awaitFailures(server.admin(), 2);
      assertThat(failing.toString()).contains("retrying", "answered 500").doesNotContain(secret);
      assertThat(failing.path("lagSeconds").asLong()).isGreaterThanOrEqualTo(60);
      assertThat(Instant.parse(failing.path("nextAttemptAt").asString()))
          .isAfter(server.component(Clock.class).instant().plusSeconds(5));
      String second = imported(server.admin(), "private-second");
      imported(server.admin(), "private-first");

      server.close();
      server.start();
      assertThat(awaitFailures(server.admin(), 2).path("nextAttemptAt"))
          .isEqualTo(failing.path("nextAttemptAt"));
      receiver.answer = LoopbackReceiver.status(200);
      server.advance(Duration.ofMinutes(1));
      await()
          .untilAsserted(
              () ->
                  assertThat(receiver.conversations())
                      .containsExactly(first, first, first, second, first));

      assertThat(
              receiver.calls.subList(0, 3).stream().map(call -> call.id() + call.body()).distinct())
          .hasSize(1);
      assertThat(receiver.calls.get(3).id()).isNotEqualTo(receiver.calls.get(0).id());
      var verifier = new com.standardwebhooks.Webhook(secret);
      for (LoopbackReceiver.Call call : receiver.calls) {
        verifier.verify(call.body(), call.headers());
        assertThatThrownBy(() -> verifier.verify(call.body() + ' ', call.headers()))
            .hasMessageContaining("signature");
        assertThat(call.body()).doesNotContain("private");
      }
      assertThat(awaitFailures(server.admin(), 0).path("state").asString()).isEqualTo("active");

      String path = "/subscriptions/" + made.path("id").asString();
      Api stranger = server.admin().withKey(other.key());
      assertThat(stranger.call("GET", "/subscriptions").ok().path("items")).isEmpty();
      assertThat(stranger.call("DELETE", path).status()).isEqualTo(404);
      server.admin().call("DELETE", path).ok();
      assertThat(server.admin().call("GET", "/subscriptions").ok().path("items")).isEmpty();
    }
  }

  @Test
  void aReceiverCanAskForAPauseOrForNoMoreUntilResumed() throws IOException {
    try (LoopbackReceiver receiver = new LoopbackReceiver();
        TestServer server = new TestServer(folder, Map.of(OutboundHosts.SETTING, "127.0.0.1"))) {
      Api api = server.admin();
      receiver.answer =
          exchange -> {
            exchange.getResponseHeaders().add("Retry-After", "600");
            LoopbackReceiver.status(429).handle(exchange);
          };
      String id = subscribe(api, receiver.host()).ok().path("id").asString();
      String chat = imported(api, "chat");
      assertThat(Instant.parse(awaitFailures(api, 1).path("nextAttemptAt").asString()))
          .isAfter(server.component(Clock.class).instant().plusSeconds(500));

      receiver.answer = LoopbackReceiver.status(410);
      server.advance(Duration.ofMinutes(11));
      assertThat(awaitFailures(api, 2).path("state").asString()).isEqualTo("disabled");
      server.advance(Duration.ofDays(2));
      server.component(JobRunner.class).startDueJobs();
      await().during(Duration.ofMillis(300)).until(() -> receiver.calls.size() == 2);

      receiver.answer = LoopbackReceiver.status(204);
      String resume = "/subscriptions/" + id + "/resume";
      assertThat(server.newWorkspace().call("POST", resume).status()).isEqualTo(404);
      api.call("POST", resume).ok();
      assertThat(awaitFailures(api, 0).path("state").asString()).isEqualTo("active");
      assertThat(receiver.conversations()).containsExactly(chat, chat, chat);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"120|120", "Thu, 01 Jan 1970 00:01:00 GMT|60", "soon|0"})
  void retryAfterIsSecondsOrADate(String value, long seconds) {
    HttpHeaders headers =
        HttpHeaders.of(Map.of("Retry-After", List.of(value)), (name, text) -> true);
    assertThat(FailedAttempt.answered(503, headers, Instant.EPOCH).retryAfter())
        .hasSeconds(seconds);
  }

  @Test
  void requestsAtOnceCannotPassTheCapOnPostgres() throws IOException {
    try (TestServer server =
            new TestServer(
                folder, Stores.with(Stores.postgres(), OutboundHosts.SETTING, "127.0.0.1"));
        LoopbackReceiver receiver = new LoopbackReceiver()) {
      for (int i = 0; i < 19; i++) {
        subscribe(server.admin(), receiver.host()).ok();
      }
      // A slow insert leaves time for other requests to count.
      server.execute("ALTER TABLE subscription ADD COLUMN slow TEXT");
      server.execute("ALTER TABLE subscription ALTER COLUMN slow SET DEFAULT pg_sleep(0.3)::text");

      List<CompletableFuture<Integer>> statuses =
          Stream.generate(
                  () ->
                      CompletableFuture.supplyAsync(
                          () -> subscribe(server.admin(), receiver.host()).status(),
                          work -> new Thread(work).start()))
              .limit(4)
              .toList();

      assertThat(statuses.stream().map(CompletableFuture::join))
          .containsExactlyInAnyOrder(201, 409, 409, 409);
    }
  }

  @Test
  void oneNodeAtATimeDeliversAndNoReceiverHoldsUpAnother() throws IOException {
    Map<String, String> cluster = Stores.with(Stores.cluster(), OutboundHosts.SETTING, "127.0.0.1");
    try (LoopbackReceiver silent = new LoopbackReceiver();
        LoopbackReceiver endless = new LoopbackReceiver();
        TestServer one = new TestServer(folder.resolve("one"), cluster);
        TestServer two = new TestServer(folder.resolve("two"), cluster)) {
      silent.answer = exchange -> {};
      endless.answer =
          exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(new byte[100]);
            exchange.getResponseBody().flush();
          };
      two.stop("runningJobs");
      subscribe(one.admin(), silent.host()).ok();
      subscribe(two.admin(), endless.host()).ok();
      List<String> changed = new ArrayList<>(List.of(imported(one.admin(), "first")));
      await().until(() -> silent.calls.size() == 1);
      JobRunner rival = two.component(JobRunner.class);
      for (int i = 0; i < 3; i++) {
        changed.add(imported(two.admin(), "chat-" + i));
        await()
            .untilAsserted(
                () -> {
                  rival.startDueJobs();
                  assertThat(endless.conversations()).isEqualTo(changed);
                });
      }
      assertThat(silent.calls).hasSize(1);

      // To the second node, the first now looks as if it had died with the lease.
      silent.answer = LoopbackReceiver.status(204);
      two.advance(Duration.ofMinutes(1));
      await()
          .untilAsserted(
              () -> {
                rival.startDueJobs();
                assertThat(silent.conversations().stream().skip(1)).isEqualTo(changed);
              });
      assertThat(silent.calls.get(1).id()).isEqualTo(silent.calls.get(0).id());
    }
  }

  @Test
  void aServerThatIsNotListedGetsNoConnection() throws IOException {
    try (LoopbackReceiver listed = new LoopbackReceiver();
        var unlisted = ServerSocketChannel.open()) {
      unlisted
          .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
          .configureBlocking(false);
      String host = "127.0.0.1:" + unlisted.socket().getLocalPort();
      listed.answer =
          exchange -> {
            exchange.getResponseHeaders().add("Location", "http://" + host);
            LoopbackReceiver.status(307).handle(exchange);
          };
      assertThat(subscribe(TestServer.shared().newWorkspace(), host).refusal())
          .startsWith("400 url")
          .contains(OutboundHosts.SETTING);

      String key;
      try (TestServer server = new TestServer(folder, Map.of(OutboundHosts.SETTING, "127.0.0.1"))) {
        Api delisted = server.newWorkspace();
        subscribe(delisted, host).ok();
        key = delisted.key();
      }
      try (TestServer server =
          new TestServer(folder, Map.of(OutboundHosts.SETTING, listed.host()))) {
        Api redirected = server.admin();
        Api delisted = redirected.withKey(key);
        assertThat(subscribe(redirected, host).refusal())
            .startsWith("400 url")
            .contains(OutboundHosts.SETTING);
        subscribe(redirected, listed.host()).ok();
        imported(redirected, "chat");
        imported(delisted, "chat");
        assertThat(awaitFailures(redirected, 1).path("lastError").asString())
            .contains("307", "redirects");
        assertThat(awaitFailures(delisted, 1).path("lastError").asString())
            .contains(OutboundHosts.SETTING);
      }
      assertThat(unlisted.accept()).isNull();
    }
  }
}
