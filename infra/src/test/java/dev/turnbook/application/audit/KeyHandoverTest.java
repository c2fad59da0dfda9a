package dev.turnbook.application.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.infra.cli.Commands;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyHandoverTest {
  private static final SigningKey OLD = key(1);
  private static final SigningKey NEW = key(2);
  private static final SigningKey STRANGER = key(3);

  @TempDir Path folder;

  @Test
  void proofFromBeforeARotationHoldsAndTheOldKeySignsNothingLater() throws IOException {
    SigningKey oldKey;
    Path before;
    Path bundle;
    try (TestServer server = new TestServer(folder.resolve("data"))) {
      Api api = server.admin();
      oldKey = server.component(SigningKey.class);
      String id = api.importMessages("chat", Chats.user("first")).ok().path("id").asString();
      before = save(checkpoint(api));
      bundle =
          Files.write(
              folder.resolve("bundle"),
              api.call("GET", "/conversations/" + id + "/evidence").body());
    }

    assertThat(run("keys", "rotate-secret")).contains("only for the first 2 events");

    try (TestServer server = new TestServer(folder.resolve("data"))) {
      Api api = server.admin();
      Checkpoint unchanged = checkpoint(api);
      assertThat(unchanged.publicKey()).isNotEqualTo(oldKey.publicKey());
      api.importMessages("chat", Chats.user("second")).ok();
      Checkpoint later = checkpoint(api);

      for (Path saved : List.of(before, save(unchanged), save(later))) {
        assertThat(run("verify", "--checkpoint", saved)).contains("handed over", "Intact");
      }
      assertThat(run("verify", bundle, "--checkpoint", before)).endsWith("exit 0");
      assertThat(run("verify", bundle, "--checkpoint", save(later))).contains("was rotated");

      Checkpoint byOldKey = signedBy(oldKey, later);
      assertThat(run("verify", "--checkpoint", save(byOldKey))).contains("retired at event 2");
      assertThat(run("verify", "--checkpoint", save(signedBy(STRANGER, later))))
          .contains("bad-signature")
          .endsWith("exit 1");
      server.execute(
          "UPDATE checkpoint SET json = ? WHERE events = 3", Json.OWN.writeValueAsBytes(byOldKey));
      assertThat(run("verify")).contains("retired at event 2");

      server.execute("DELETE FROM checkpoint");
      new LogEditor(server, api.read("chat").path("id").asString())
          .rewrite(2, "\"name\":\"admin\"", "\"name\":\"other\"");
    }
    Files.delete(folder.resolve("data/read-model.db"));
    assertThat(run("verify")).contains("log-rewritten", "key handover");
  }

  @Test
  void aRetiredKeyCannotBringInAnotherKeyForLaterEvents() {
    List<KeyHandover> handovers = List.of(handover(STRANGER, OLD, 9), handover(OLD, NEW, 5));

    assertThatThrownBy(() -> new SigningKeyHistory(handovers, NEW.publicKey()))
        .isInstanceOf(Finding.Broken.class);
  }

  @Test
  void theNewKeyCarriesOnOnlyTheDigestThatWasHandedOver() {
    var history = new SigningKeyHistory(List.of(handover(OLD, NEW, 5)), NEW.publicKey());

    assertThat(history.digestToExtend(checkpoint(OLD, 5, "true")).events()).isEqualTo(5);
    for (Checkpoint forged : List.of(checkpoint(OLD, 5, "false"), checkpoint(OLD, 4, "false"))) {
      assertThatThrownBy(() -> history.digestToExtend(forged)).isInstanceOf(Finding.Broken.class);
    }
  }

  @Test
  void editedHandoversAreAFinding() {
    String json = Json.OWN.writeValueAsString(List.of(handover(OLD, NEW, 5)));

    assertThat(SigningKeyHistory.parse(json)).hasSize(1);
    for (String edited :
        List.of(json.replace("\"events\":5", "\"events\":6"), "[{}]", "[null]", "null", "x")) {
      assertThatThrownBy(() -> SigningKeyHistory.parse(edited)).isInstanceOf(Finding.Broken.class);
    }
  }

  private static SigningKey key(int number) {
    byte[] seed = new byte[32];
    seed[0] = (byte) number;
    return new SigningKey(seed);
  }

  private static KeyHandover handover(SigningKey from, SigningKey to, long events) {
    return KeyHandover.sign(
        from, to, new LogDigest(checkpoint(from, events, "true")), Instant.EPOCH);
  }

  private static Checkpoint checkpoint(SigningKey key, long events, String digest) {
    return signedBy(key, new Checkpoint("", events, events, "", digest, "", "", ""));
  }

  private static Checkpoint signedBy(SigningKey key, Checkpoint checkpoint) {
    return Checkpoint.sign(new LogDigest(checkpoint), Instant.EPOCH, key);
  }

  private static Checkpoint checkpoint(Api api) {
    return Json.OWN.treeToValue(api.call("POST", "/audit/checkpoints").ok(), Checkpoint.class);
  }

  private Path save(Checkpoint checkpoint) throws IOException {
    return Files.write(
        Files.createTempFile(folder, "checkpoint", ".json"),
        Json.OWN.writeValueAsBytes(checkpoint));
  }

  private String run(Object... arguments) {
    return Commands.run(Map.of("TURNBOOK_DATA", folder.resolve("data").toString()), arguments);
  }
}
