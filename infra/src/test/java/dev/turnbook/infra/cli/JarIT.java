package dev.turnbook.infra.cli;

import static dev.turnbook.infra.support.Chats.texts;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.JarProcess;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.TestSpan;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class JarIT {
  private static final Map<String, String> WITH_KEY = Map.of("TURNBOOK_ADMIN_KEY", "configured");

  @TempDir Path folder;

  @Test
  void theDemoDoesTheMainJobStaysUpAndLeavesNothing() throws IOException {
    try (JarProcess demo = new JarProcess(folder, Map.of(), "demo")) {
      Api api =
          new Api(
              URI.create(demo.awaitOutput("Address +(\\S+)\\n")),
              demo.awaitOutput("Key +(\\S+)\\n"));

      assertThat(demo.output())
          .containsSubsequence("source: traces", "calls invoice", "source: imported", "differs");
      assertThat(api.listed("")).contains("chat-repair", "call-pickup").hasSizeGreaterThan(40);
      assertThat(api.read("call-pickup").at("/turns/1/voice/interrupted").asBoolean()).isTrue();
      assertThat(api.stat("heldSpans")).isPositive();
      assertThat(api.get("/tests").ok().path("items")).isNotEmpty();
      assertThat(api.call("GET", "/suites").ok().path("items")).hasSize(1);
      Api.Reply signIn = PageClient.signedOut(api).get(demo.awaitOutput("Open +(\\S+) "));
      assertThat(signIn.header("Location")).isEqualTo("/app/issues");
      assertThat(PageClient.after(api, signIn).get("/app/conversations").text())
          .contains("chat-repair");
      demo.stop();
      assertThat(folder).isDirectoryNotContaining("glob:**/turnbook-d*");
    }
  }

  @Test
  void theFirstKeyStaysOutOfCapturedOutputAndAConfiguredKeyTakesItsPlace() throws IOException {
    String key;
    try (JarProcess first = new JarProcess(folder, Map.of(), "serve")) {
      Path file = Path.of(first.awaitOutput("admin key is in (.+?), which"));
      key = Files.readString(file).strip();
      assertThat(first.awaitServer(key).get("/stats").status()).isEqualTo(200);
      assertThat(first.output()).doesNotContain(key);
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
      Files.delete(file);
    }
    try (JarProcess second = new JarProcess(folder, Map.of(), "serve")) {
      assertThat(second.awaitServer(key).get("/stats").status()).isEqualTo(200);
      assertThat(second.output()).doesNotContain("key");
    }
    try (JarProcess third = new JarProcess(folder, WITH_KEY, "serve")) {
      assertThat(third.awaitServer(key).get("/stats").status()).isEqualTo(401);
    }
  }

  @Test
  void aSecondProcessOnTheFolderIsRefused() throws IOException {
    try (JarProcess first = new JarProcess(folder, WITH_KEY, "serve")) {
      Api api = first.awaitServer("configured");
      try (JarProcess second =
          new JarProcess(folder, Map.of("TURNBOOK_PORT", "" + api.url().getPort()), "serve")) {
        assertThat(second.exitCode()).isEqualTo(1);
        assertThat(second.output())
            .startsWith("turnbook: Another Turnbook process is using")
            .hasLineCount(1);
      }
    }
  }

  @Test
  void whatWasAcknowledgedSurvivesAKillExactlyOnce() throws IOException {
    List<String> acknowledged = new CopyOnWriteArrayList<>();
    CompletableFuture<Void> writer;
    try (JarProcess doomed = new JarProcess(folder, WITH_KEY, "serve")) {
      Api api = doomed.awaitServer("configured");
      writer =
          CompletableFuture.runAsync(
              () ->
                  Stream.generate(Chats::newChat)
                      .limit(100_000)
                      .forEach(chat -> write(api, chat, acknowledged)));
      await().atMost(Duration.ofMinutes(2)).until(() -> acknowledged.size() > 50);
    }
    assertThat(writer).failsWithin(Duration.ofMinutes(1));

    try (JarProcess restarted = new JarProcess(folder, WITH_KEY, "serve")) {
      Api api = restarted.awaitServer("configured");
      for (String chat : acknowledged) {
        JsonNode conversation = api.read(chat);
        assertThat(texts(conversation)).containsExactly("imported");
        assertThat(conversation.path("turns"))
            .singleElement()
            .extracting(Chats::stepNames)
            .isEqualTo(List.of("lookup"));
      }
    }
  }

  private static void write(Api api, String chat, List<String> acknowledged) {
    TestSpan root = aTurn(chat, "q", "a");
    api.sendWithoutWaiting(List.of(root.tool("lookup")));
    api.importMessages(chat, user("imported")).ok();
    api.sendWithoutWaiting(List.of(root));
    acknowledged.add(chat);
  }
}
