package dev.turnbook.infra.engines;

import static dev.turnbook.infra.support.Chats.stepNames;
import static dev.turnbook.infra.support.Chats.texts;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.JarProcess;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestSpan;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Two processes on one PostgreSQL and one MongoDB. */
class ClusterIT {
  private static final int CHATS = 24;
  private static final int TURNS = 6;

  @Test
  void whatTwoNodesAcknowledgedIsThereOnceAfterOneIsKilled(@TempDir Path one, @TempDir Path other)
      throws IOException {
    Map<String, String> settings = Stores.with(Stores.cluster(), "TURNBOOK_ADMIN_KEY", "key");
    try (JarProcess survivor = new JarProcess(one, settings, "serve");
        JarProcess doomed = new JarProcess(other, settings, "serve")) {
      List<Api> nodes = List.of(survivor.awaitServer("key"), doomed.awaitServer("key"));
      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () ->
                  nodes.stream()
                      .allMatch(
                          node ->
                              node.call("GET", "/metrics")
                                  .text()
                                  .contains("turnbook_node_shares 8")));
      AtomicInteger acknowledged = new AtomicInteger();
      ExecutorService senders = Executors.newFixedThreadPool(6);

      CompletableFuture<?>[] sent =
          writes().stream()
              .map(
                  write ->
                      CompletableFuture.runAsync(
                          () -> deliver(write, nodes, acknowledged), senders))
              .toArray(CompletableFuture<?>[]::new);
      await()
          .atMost(Duration.ofMinutes(2))
          .pollInterval(Duration.ofMillis(5))
          .until(() -> acknowledged.get() > sent.length / 2);
      doomed.close();
      CompletableFuture.allOf(sent).join();
      senders.shutdown();

      Api api = nodes.get(0);
      assertThat(
              List.of(
                  api.stat("conversations"),
                  api.stat("turns"),
                  api.stat("spans"),
                  api.stat("heldSpans")))
          .containsExactly((long) CHATS, (long) CHATS * TURNS, 2L * CHATS * TURNS, 0L);
      for (int chat = 0; chat < CHATS; chat++) {
        JsonNode conversation = api.read("chat-" + chat);
        assertThat(texts(conversation)).containsExactly("imported " + chat);
        assertThat(conversation.path("turns"))
            .hasSize(TURNS)
            .allSatisfy(turn -> assertThat(stepNames(turn)).containsExactly("lookup"));
      }
      assertThat(api.get("/set-aside").ok().path("total").asInt()).isZero();
    }
  }

  /** A turn's root and its tool, and a chat's imports, are requests of their own, in any order. */
  private static List<Consumer<Api>> writes() {
    List<Consumer<Api>> writes = new ArrayList<>();
    for (int number = 0; number < CHATS; number++) {
      String chat = "chat-" + number;
      String text = "imported " + number;
      for (int turn = 0; turn < TURNS; turn++) {
        TestSpan root = aTurn(chat, "q", "a").atMinute(turn);
        for (TestSpan span : List.of(root, root.tool("lookup"))) {
          writes.add(api -> api.sendWithoutWaiting(List.of(span)));
        }
        writes.add(api -> api.importMessages(chat, user(text)).ok());
      }
    }
    Collections.shuffle(writes, new Random(4));
    return writes;
  }

  /** As a load balancer does: in turn, and to the first node when the second is gone. */
  private static void deliver(Consumer<Api> write, List<Api> nodes, AtomicInteger acknowledged) {
    try {
      write.accept(nodes.get(acknowledged.get() % 2));
    } catch (CompletionException gone) {
      write.accept(nodes.get(0));
    }
    acknowledged.incrementAndGet();
  }
}
