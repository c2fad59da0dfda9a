package dev.turnbook.application.access.rotation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.application.access.keys.KeyPurposes;
import dev.turnbook.application.access.keys.SecretKey;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.command.provider.integration.CredentialCipher;
import dev.turnbook.command.provider.integration.Integrations;
import dev.turnbook.infra.cli.Commands;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.Everywhere;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SecretKeyRotationTest {
  private static final String NEW_KEY = "the-next-secret-key-of-the-tests";

  @TempDir Path folder;

  private Map<String, String> settings = Map.of();

  @ParameterizedTest(name = "on PostgreSQL: {0}")
  @ValueSource(booleans = {false, true})
  void nothingIsLostAndTheOldKeyOpensNothing(boolean onPostgres) {
    settings =
        Stores.with(
            onPostgres ? Stores.postgres() : Map.of("TURNBOOK_SECRET_KEY", Stores.SECRET_KEY),
            "TURNBOOK_OUTBOUND_HOSTS",
            "127.0.0.1");
    SecretKey oldKey;
    String integration;
    String mask;
    JsonNode subscription;
    try (TestServer server = start()) {
      Api api = server.admin();
      oldKey = server.component(SecretKey.class);
      integration = connect(api);
      mask = mask(api);
      api.importWith("chat", Map.of("metadata", Map.of("userId", "ann")), Chats.user("hi")).ok();
      api.get("/conversations?q=needle").ok();
      subscription = subscribe(api);
      api.call("POST", "/audit/checkpoints").ok();
      if (onPostgres) {
        assertThat(rotateTo(NEW_KEY, folder.resolve("other"))).contains("Stop every node");
      }
    }

    assertThat(rotateTo(NEW_KEY, data())).contains("Rotated").endsWith("exit 0");
    assertThat(rotateTo(NEW_KEY, data())).contains("has that secret key already");
    assertThat(TestServer.refusal(data(), settings)).contains("another secret key", "rotated");
    settings = Stores.with(settings, "TURNBOOK_SECRET_KEY", NEW_KEY);
    assertThat(rotateTo(Stores.SECRET_KEY, data())).contains("had that secret key before");
    assertThat(rotateTo(NEW_KEY + 2, data())).contains("Rotated");
    settings = Stores.with(settings, "TURNBOOK_SECRET_KEY", NEW_KEY + 2);

    try (TestServer server = start()) {
      Api api = server.admin();
      assertThat(secretOf(integration, server)).isEqualTo("provider-secret");
      assertThat(mask(api)).isEqualTo(mask);
      assertThat(api.accesses("value=needle")).hasSize(1);
      assertThat(derivesSecret(server.component(SecretKey.class), subscription)).isTrue();
      api.call("DELETE", "/subscriptions/" + subscription.path("id").asString()).ok();
      assertThat(api.post("/erasures", "{\"userId\":\"ann\"}").ok().path("erased")).hasSize(1);
      assertThat(api.get("/audit/verify").ok().path("ok").asBoolean()).isTrue();

      assertThat(derivesSecret(oldKey, subscribe(api))).isFalse();
      CredentialCipher oldCipher = new CredentialCipher(oldKey.derive(KeyPurposes.CREDENTIALS));
      assertThatThrownBy(() -> oldCipher.resealAll(server.sql(), oldCipher))
          .hasMessageContaining("do not fit");
    }
  }

  @Test
  void aFolderOfFormat1GetsANewKeyFileAndKeepsItsCheckpointAndErasure() throws IOException {
    Files.createDirectory(data());
    try (var zip = new ZipInputStream(getClass().getResourceAsStream("/format-1/folder.zip"))) {
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        Files.copy(zip, data().resolve(entry.getName()));
      }
    }
    String oldKey = Files.readString(keyFile());

    assertThat(rotateTo("", data())).contains("The new key is in " + keyFile()).endsWith("exit 0");

    assertThat(Files.readString(keyFile())).hasLineCount(1).isNotEqualTo(oldKey);
    try (TestServer server = start()) {
      Api api = server.admin();
      JsonNode verdict = api.get("/audit/verify").ok();
      assertThat(verdict.path("ok").asBoolean()).as(verdict::toString).isTrue();
      assertThat(verdict.path("checkpoints").asInt()).isPositive();
      assertThat(api.importMessages("erased", Chats.user("again")).status()).isBetween(400, 499);
      assertThat(api.post("/erasures", "{\"userId\":\"user-1\"}").ok().path("erased")).hasSize(1);
    }
  }

  @Test
  void aKillBeforeOrAfterTheCommitLeavesAFolderThatOpens() throws IOException {
    String integration;
    String oldCiphertext;
    try (TestServer server = start()) {
      integration = connect(server.admin());
      oldCiphertext =
          server.sql().sql("SELECT credentials FROM integration").query(String.class).single();
    }
    String oldKey = Files.readString(keyFile());
    String bothKeys = oldKey + NEW_KEY + '\n';

    Files.writeString(keyFile(), bothKeys);
    start().close();
    assertThat(keyFile()).hasContent(oldKey);

    assertThat(rotateTo(NEW_KEY, data())).contains("Rotated");
    Files.writeString(keyFile(), bothKeys);
    try (TestServer server = start()) {
      assertThat(secretOf(integration, server)).isEqualTo("provider-secret");
      assertThat(keyFile()).hasContent(NEW_KEY);
      assertThat(new Everywhere(data(), Map.of(), server).holds(oldCiphertext)).isFalse();
    }
  }

  @Test
  void aBackupFromBeforeIsRestoredWithItsOwnKey() {
    Path backup = folder.resolve("backup");
    Path restored = folder.resolve("restored");
    String integration;
    try (TestServer server = start()) {
      integration = connect(server.admin());
      assertThat(Commands.run(settingsIn(data()), "backup", backup)).endsWith("exit 0");
    }
    assertThat(rotateTo("", data())).contains("Rotated");

    assertThat(Commands.run(settingsIn(restored), "restore", backup, "--erasures", data()))
        .endsWith("exit 0");

    try (TestServer server = new TestServer(restored)) {
      assertThat(secretOf(integration, server)).isEqualTo("provider-secret");
    }
  }

  @Test
  void mistakesAreRefusedInPlainWordsAndChangeNothing() {
    assertThat(rotateTo("", data())).contains(DataFolder.DATABASE + " is missing");
    settings = Map.of("TURNBOOK_SECRET_KEY", Stores.SECRET_KEY);
    start().close();

    assertThat(rotateTo("", data())).contains("give its successor").endsWith("exit 1");
    assertThat(rotateTo("short", data())).contains("at least 16");
    assertThat(rotateTo(NEW_KEY + '\n' + NEW_KEY, data())).contains("one line");
    settings = Map.of("TURNBOOK_SECRET_KEY", "not-the-key-of-this-database");
    assertThat(rotateTo(NEW_KEY, data())).contains("another secret key");

    settings = Map.of("TURNBOOK_SECRET_KEY", Stores.SECRET_KEY);
    start().close();
  }

  private static String connect(Api api) {
    return api.post("/integrations", "{\"type\":\"vapi\",\"webhookSecret\":\"provider-secret\"}")
        .ok()
        .path("id")
        .asString();
  }

  private static String secretOf(String integration, TestServer server) {
    Integrations integrations = server.component(Integrations.class);
    return integrations.find(integration).orElseThrow().credentials().webhookSecret();
  }

  private static String mask(Api api) {
    api.call("PUT", "/masking", "{\"detect\":[\"email\"]}".getBytes(StandardCharsets.UTF_8)).ok();
    return api.post("/masking/preview", "{\"text\":\"ann@example.com\"}").ok().toString();
  }

  /** No change follows a subscription here, so its receiver is never called. */
  private static JsonNode subscribe(Api api) {
    return api.post("/subscriptions", "{\"url\":\"%s/health\"}".formatted(api.url())).ok();
  }

  private static boolean derivesSecret(SecretKey key, JsonNode subscription) {
    byte[] derived = key.derive(KeyPurposes.webhookSecret(subscription.path("id").asString()));
    return subscription
        .path("secret")
        .asString()
        .equals("whsec_" + Base64.getEncoder().encodeToString(derived));
  }

  private String rotateTo(String newKey, Path data) {
    return Commands.run(
        Stores.with(settingsIn(data), SecretKeyRotation.NEW_KEY_VARIABLE, newKey),
        "keys",
        "rotate-secret");
  }

  private Map<String, String> settingsIn(Path data) {
    return Stores.with(settings, "TURNBOOK_DATA", data.toString());
  }

  private TestServer start() {
    return new TestServer(data(), settings);
  }

  private Path data() {
    return folder.resolve("data");
  }

  private Path keyFile() {
    return data().resolve(SecretKey.FILE);
  }
}
