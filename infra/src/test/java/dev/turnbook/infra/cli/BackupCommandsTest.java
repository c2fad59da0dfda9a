package dev.turnbook.infra.cli;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.application.settings.Environment;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Everywhere;
import dev.turnbook.infra.support.PersonPages;
import dev.turnbook.infra.support.SuiteApi;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.identity.Scope;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class BackupCommandsTest {
  private static final String SECRET = Everywhere.incompressible(1);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"live", "receipts.json"})
  void aRestoreAppliesTheErasuresMadeSinceTheBackup(String erasures) throws IOException {
    try (TestServer server = new TestServer(folder.resolve("live"))) {
      Api api = server.admin();
      api.send(aTurn("kept", "q", "a"), aTurn("erased", SECRET, "a"));
      assertThat(run("live", "backup", path("backup"))).startsWith("0 Backed up");
      api.send(aTurn("later", "q", "a"));
      Files.writeString(
          folder.resolve("receipts.json"),
          api.post("/erasures", "{\"externalId\":\"erased\",\"reference\":\"DSR-1\"}").text()
              + api.post("/erasures", "{\"userId\":\"nobody\",\"reference\":\"DSR-2\"}").text()
              + asFormat1(api.post("/erasures", "{\"externalId\":\"later\"}").ok()));
    }

    assertThat(run("restored", "restore", path("backup"), "--erasures", path(erasures)))
        .contains("applied 2 later erasures");

    assertThat(Everywhere.files(folder.resolve("restored")))
        .noneMatch(
            file -> file.contains(new String(SECRET.getBytes(UTF_8), StandardCharsets.ISO_8859_1)));
    try (TestServer server = new TestServer(folder.resolve("restored"))) {
      assertThat(server.admin().listed("")).containsExactly("kept");
      assertThat(server.admin().importMessages("later", user("q")).status()).isEqualTo(410);
      assertThat(server.admin().get("/erasures").text()).contains("DSR-1");
      JsonNode receipts = server.admin().get("/audit/erasures").ok();
      assertThat(receipts.toString()).contains("DSR-1", "DSR-2");
      assertThat(receipts.findValuesAsString("conversations"))
          .containsExactlyInAnyOrder("1", "0", "1");
      assertThat(server.admin().get("/audit/verify").ok().path("ok").asBoolean()).isTrue();
    }
  }

  @Test
  void aRestoreErasesReplaysAndKeepsAModelForPersonasRemoved() {
    SuiteApi.Result result;
    try (TestServer server = new TestServer(folder.resolve("live"))) {
      Api api = server.admin();
      api.send(aTurn("erased", SECRET, "a"));
      SuiteApi suite = SuiteApi.create(api);
      suite.chooseModel(
          idOf(api.post("/integrations", "{\"type\":\"openai\",\"apiKey\":\"unused\"}")), 10_000);
      suite.add("{'conversationId':'%s'}", api.read("erased").path("id").asString()).ok();
      result = suite.beginOne();
      result.playTraced("a");
      run("live", "backup", path("backup"));
      api.call("DELETE", "/personas/model").ok();
      // Only the backup now knows of the replay.
      server.execute("DELETE FROM test_replay");
      api.post("/erasures", "{\"externalId\":\"erased\"}").ok();
    }

    assertThat(run("restored", "restore", path("backup"), "--erasures", path("live")))
        .startsWith("0");

    assertThat(Everywhere.files(folder.resolve("restored")))
        .noneMatch(
            file -> file.contains(new String(SECRET.getBytes(UTF_8), StandardCharsets.ISO_8859_1)));
    try (TestServer server = new TestServer(folder.resolve("restored"))) {
      assertThat(server.admin().call("GET", "/personas").ok().has("model")).isFalse();
      assertThat(server.admin().get(result.path()).status()).isEqualTo(404);
      assertThat(server.admin().call("GET", "/suites").ok().path("items")).hasSize(1);
    }
  }

  @Test
  void spansThatMovedToAnErasedChatAfterTheBackupStayErased() {
    try (TestServer server = new TestServer(folder.resolve("live"))) {
      TestSpan root = aTurn("erased", null, null);
      server.admin().send(root.child("step").saying("q", "a").with("conversation_id", "first"));
      run("live", "backup", path("backup"));
      server.admin().send(root);
      server.admin().post("/erasures", "{\"externalId\":\"erased\"}").ok();
    }

    assertThat(
            run(
                "restored",
                "restore",
                path("backup"),
                "--erasures",
                path("live"),
                "--erasures",
                path("live")))
        .contains("applied 1 later erasure.");

    try (TestServer server = new TestServer(folder.resolve("restored"))) {
      assertThat(server.admin().stat("spans")).isZero();
    }
  }

  @Test
  void accessThatWasTakenAwaySinceTheBackupStaysAway() {
    Map<String, String> hosts = Map.of(OutboundHosts.SETTING, "127.0.0.1");
    String leaver;
    String stayer;
    try (TestServer server = new TestServer(folder.resolve("live"), hosts)) {
      Api api = server.admin();
      run("live", "backup", path("earlier"));
      JsonNode key = api.post("/keys", "{\"name\":\"leaver\",\"scopes\":[\"read\"]}").ok();
      leaver = key.path("key").asString();
      stayer = server.keyOf("default", Scope.READ).key();
      api.send(aTurn("chat", "q", "a"));
      String hook =
          idOf(
              api.post(
                  "/subscriptions",
                  "{\"url\":\"http://127.0.0.1:%d/hook\"}".formatted(api.url().getPort())));
      String connection =
          idOf(
              api.post(
                  "/integrations",
                  "{\"type\":\"elevenlabs\",\"name\":\"n\",\"webhookSecret\":\"s\"}"));
      String member = PersonPages.addMember(api, "email", "leaver@example.com", Scope.READ);
      PersonPages.addMember(api, "group", "staff", Scope.ADMIN);
      run("live", "keys", "reset-admin");
      run("live", "backup", path("backup"));

      api.call("DELETE", "/keys/" + key.path("id").asString()).ok();
      api.call("DELETE", "/members/" + member).ok();
      PersonPages.addMember(api, "group", "staff", Scope.READ);
      api.call("DELETE", "/subscriptions/" + hook).ok();
      api.call("DELETE", "/integrations/" + connection).ok();
      api.call("PUT", "/masking", "{\"detect\":[\"email\"]}".getBytes(UTF_8)).ok();
      run("live", "keys", "reset-admin");
    }

    assertThat(run("restored", "restore", path("backup"), "--erasures", path("live")))
        .contains("Kept out 2 keys");
    try (TestServer server = new TestServer(folder.resolve("restored"))) {
      Api api = server.admin();
      assertThat(api.withKey(leaver).get("/stats").status()).isEqualTo(401);
      assertThat(api.withKey(stayer).get("/stats").status()).isEqualTo(200);
      assertThat(api.call("GET", "/subscriptions").ok().path("items")).isEmpty();
      assertThat(api.call("GET", "/integrations").ok().path("items")).isEmpty();
      assertThat(api.call("GET", "/masking").text()).contains("email");
      assertThat(api.call("GET", "/members").text())
          .contains("staff")
          .doesNotContain("leaver", "admin");
    }

    run("other", "restore", path("backup"), "--erasures", path("earlier"));
    try (TestServer server = new TestServer(folder.resolve("other"))) {
      assertThat(server.admin().call("GET", "/integrations").ok().path("items")).hasSize(1);
    }
  }

  @Test
  void aFolderThatKnowsNothingOfTheKeysIsSaidToKnowNothing() throws IOException {
    new TestServer(folder.resolve("live")).close();
    new TestServer(folder.resolve("stranger")).close();
    Files.writeString(Files.createDirectory(folder.resolve("junk")).resolve("turnbook.db"), "junk");

    assertThat(run("restored", "restore", path("live"), "--erasures", path("junk")))
        .contains("turnbook.db cannot be read")
        .hasLineCount(1);
    assertThat(run("restored", "restore", path("live"), "--erasures", path("stranger")))
        .contains("No later folder of this database");
  }

  @Test
  void aRestoreOverwritesNothingAndAsksAboutErasures() {
    new TestServer(folder.resolve("live")).close();
    run("live", "backup", path("backup"));

    assertThat(run("live", "restore", path("backup"), "--no-erasures"))
        .startsWith("1")
        .contains("is in use");
    assertThat(run("new", "restore", path("backup"))).startsWith("2").contains("--erasures");
    assertThat(run("new", "backup", path("other")))
        .startsWith("1")
        .contains("holds no Turnbook database");
  }

  private static JsonNode asFormat1(JsonNode receipt) {
    ((ObjectNode) receipt.at("/erased/0")).remove("reference");
    return ((ObjectNode) receipt).without("request");
  }

  private static String idOf(Api.Reply made) {
    return made.ok().path("id").asString();
  }

  private String path(String name) {
    return folder.resolve(name).toString();
  }

  private String run(String data, String... arguments) {
    StringWriter output = new StringWriter();
    return Turnbook.commandLine(new Environment(Map.of("TURNBOOK_DATA", path(data))))
            .setOut(new PrintWriter(output))
            .setErr(new PrintWriter(output))
            .execute(arguments)
        + " "
        + output;
  }
}
