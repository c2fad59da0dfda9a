package dev.turnbook.application.prices;

import static dev.turnbook.infra.support.TestSpan.aSpan;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.cli.Commands;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class PricesTest {
  private static final String LIST =
      """
      [{"id": "lab", "models": [{"id": "ours", "match": {"starts_with": "ours"},
        "prices": {"input_mtok": {"base": 10, "tiers": [{"start": 1500, "price": 20}]}}}]}]""";

  private final Api api = TestServer.shared().newWorkspace();

  @TempDir Path folder;

  private static TestSpan calling(TestSpan span, String model, long input) {
    return span.with("gen_ai.operation.name", "chat")
        .with("gen_ai.request.model", model)
        .with("gen_ai.usage.input_tokens", input);
  }

  /** One turn, with a call of a well-known model and two of the workspace's own. */
  private static void sendChat(Api api) {
    TestSpan root = aTurn("chat", "q", "a");
    api.send(
        root,
        calling(root.child("first").startingAt(Duration.ofMillis(1)), "gpt-4o", 4000),
        calling(root.child("second").startingAt(Duration.ofMillis(2)), "ours", 1000),
        calling(root.child("third").startingAt(Duration.ofMillis(3)), "ours", 2000));
  }

  private static Api.Reply put(Api api, String path, String json) {
    return api.call("PUT", path, json.getBytes(UTF_8));
  }

  private static String money(JsonNode owner) {
    return owner.at("/usage/cost").asString("none") + " + " + owner.at("/usage/unpricedCalls");
  }

  /** What the chat costs, once every place that shows it has agreed. */
  private static String moneyOfChat(Api api) {
    JsonNode chat = api.read("chat");
    String path = "/conversations/" + chat.path("id").asString();
    JsonNode past = api.get(path + "?version=" + chat.path("version")).ok();
    assertThat(
            List.of(
                chat.at("/turns/0"),
                past,
                past.at("/turns/0"),
                api.get(path + "/turns?detail=outline").ok().at("/items/0"),
                api.get("/conversations").ok().at("/items/0"),
                api.get("/analytics").ok().path("total")))
        .map(PricesTest::money)
        .containsOnly(money(chat));
    return money(chat);
  }

  @Test
  void eachChangeHoldsAtOnceForThePastAndOnlyInItsWorkspace() {
    Api other = TestServer.shared().newWorkspace();
    sendChat(api);
    sendChat(other);
    assertThat(moneyOfChat(api)).isEqualTo("0.01 + 2");

    assertThat(put(api, "/prices", LIST).ok().at("/list/models").asInt()).isEqualTo(1);
    assertThat(moneyOfChat(api)).isEqualTo("0.06 + 0");
    assertThat(api.read("chat").at("/turns/0/steps"))
        .map(step -> step.at("/usage/cost").asString())
        .containsExactlyInAnyOrder("0.01", "0.01", "0.04");

    put(api, "/prices/own", "{\"model\":\"Ours\",\"prices\":{\"input_mtok\":100}}").ok();
    assertThat(moneyOfChat(api)).isEqualTo("0.31 + 0");
    assertThat(moneyOfChat(other)).isEqualTo("0.01 + 2");

    api.call("DELETE", "/prices/own?model=ours").ok();
    assertThat(moneyOfChat(api)).isEqualTo("0.06 + 0");
    assertThat(api.call("DELETE", "/prices").ok().path("list").isNull()).isTrue();
    assertThat(moneyOfChat(api)).isEqualTo("0.01 + 2");
  }

  @Test
  void backgroundWorkIsPricedAndASendersCostStands() {
    TestSpan root = aTurn("chat", "q", "a");
    api.send(
        root,
        calling(root.child("call"), "gpt-4o", 4000).with("gen_ai.usage.cost", "0.5"),
        aSpan("index")
            .with("gen_ai.conversation.id", "chat")
            .with("gen_ai.operation.name", "embeddings")
            .with("gen_ai.request.model", "text-embedding-3-small")
            .with("gen_ai.usage.input_tokens", 1_000_000));
    JsonNode chat = api.read("chat");
    assertThat(List.of(chat.at("/turns/0"), chat.at("/background/0"), chat))
        .map(PricesTest::money)
        .containsExactly("0.5 + 0", "0.02 + 0", "0.52 + 0");
  }

  @Test
  void speechIsPricedByTheSecondAndTheCharacter() {
    TestSpan turn = aSpan("turn").with("turn.number", 1).with("conversation.id", "chat");
    api.send(
        turn,
        turn.child("stt")
            .with("gen_ai.operation.name", "stt")
            .with("gen_ai.request.model", "ear")
            .with("transcript", "Any rye?")
            .lasting(Duration.ofSeconds(3)),
        turn.child("tts")
            .with("gen_ai.operation.name", "tts")
            .with("gen_ai.request.model", "voice")
            .with("text", "Two loaves"));
    assertThat(moneyOfChat(api)).isEqualTo("none + 2");

    put(api, "/prices/own", "{\"model\":\"ear\",\"prices\":{\"audio_seconds\":0.01}}").ok();
    put(api, "/prices/own", "{\"model\":\"voice\",\"prices\":{\"input_mchars\":200}}").ok();
    assertThat(moneyOfChat(api)).isEqualTo("0.032 + 0");
    assertThat(api.read("chat").at("/turns/0/steps"))
        .map(step -> step.at("/usage/cost").asString())
        .containsExactlyInAnyOrder("0.03", "0.002");
  }

  @Test
  void aRefusedChangeChangesNothing() {
    JsonNode before = put(api, "/prices", LIST).ok();
    assertThat(put(api, "/prices", LIST.replace("20", "-20")).refusal())
        .contains("400", "\"lab/ours\".prices.input_mtok.tiers[0].price must be");
    assertThat(put(api, "/prices", "{}").refusal()).contains("JSON array of providers");
    assertThat(put(api, "/prices/own", "{\"model\":\"m\",\"prices\":{\"input\":1}}").refusal())
        .contains("prices takes input_mtok", "not \"input\"");
    assertThat(put(api, "/prices/own", "{\"model\":\"m\"}").refusal())
        .contains("prices is missing");
    assertThat(api.call("DELETE", "/prices/own?model=m").status()).isEqualTo(404);
    assertThat(api.call("GET", "/prices").ok()).isEqualTo(before);
  }

  @Test
  void expiredCallsKeepTheirCostAndTakeNewPrices() {
    try (TestServer server = new TestServer(folder)) {
      Api admin = server.admin();
      sendChat(admin);
      put(admin, "/retention", "{\"traceDays\":1}").ok();
      server.advance(Duration.ofDays(2));
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> admin.read("chat").at("/turns/0/steps").isEmpty());

      assertThat(moneyOfChat(admin)).isEqualTo("0.01 + 2");
      put(admin, "/prices", LIST).ok();
      assertThat(moneyOfChat(admin)).isEqualTo("0.06 + 0");
    }
  }

  @Test
  void aChangeOnOneNodeShowsOnAnother() {
    Map<String, String> cluster = Stores.cluster();
    try (TestServer one = new TestServer(folder.resolve("one"), cluster);
        TestServer two = new TestServer(folder.resolve("two"), cluster)) {
      sendChat(one.admin());
      put(one.admin(), "/prices", LIST).ok();
      assertThat(moneyOfChat(two.admin())).isEqualTo("0.06 + 0");
      put(one.admin(), "/prices", LIST.replace("20", "40")).ok();
      assertThat(moneyOfChat(two.admin())).isEqualTo("0.1 + 0");
    }
  }

  @Test
  void pricesSurviveABackupARestoreAndAMigration() {
    Map<String, String> key = Map.of("TURNBOOK_SECRET_KEY", Stores.SECRET_KEY);
    Map<String, String> cluster = Stores.cluster();
    Path backup = folder.resolve("backup");
    try (TestServer server = new TestServer(folder.resolve("live"), key)) {
      sendChat(server.admin());
      put(server.admin(), "/prices", LIST).ok();
      put(server.admin(), "/prices/own", "{\"model\":\"gpt-4o\",\"prices\":{\"input_mtok\":5}}")
          .ok();
      assertThat(moneyOfChat(server.admin())).isEqualTo("0.07 + 0");
    }
    run("live", key, "backup", backup);
    run("restored", key, "restore", backup, "--no-erasures");
    run("restored", cluster, "migrate");
    try (TestServer server = new TestServer(folder.resolve("restored"), cluster)) {
      assertThat(moneyOfChat(server.admin())).isEqualTo("0.07 + 0");
    }
  }

  private void run(String data, Map<String, String> settings, Object... command) {
    Map<String, String> environment =
        Stores.with(settings, "TURNBOOK_DATA", folder.resolve(data).toString());
    assertThat(Commands.run(environment, command)).endsWith("exit 0");
  }

  @Test
  void theCommandImportsAFileOrSaysWhyNot() throws IOException {
    Map<String, String> environment =
        Map.of("TURNBOOK_URL", api.url().toString(), "TURNBOOK_KEY", api.key());
    Path file = folder.resolve("prices.json");
    assertThat(Commands.run(environment, "prices", "import", file))
        .contains("does not exist")
        .endsWith("exit 1");
    Files.writeString(file, LIST.substring(0, 40));
    assertThat(Commands.run(environment, "prices", "import", file))
        .contains("not valid JSON")
        .endsWith("exit 1");
    Files.writeString(file, LIST);
    assertThat(Commands.run(environment, "prices", "import", file))
        .contains("1 model from 1 provider")
        .endsWith("exit 0");
  }

  @Test
  void aNewPriceChangesTheETagWhichAnImportStillTakes() {
    sendChat(api);
    String path = "/conversations/" + api.read("chat").path("id").asString();
    String before = api.get(path).header("ETag");

    put(api, "/prices", LIST).ok();
    Api.Reply priced = api.call("GET", path, new byte[0], "If-None-Match", before);
    assertThat(priced.status()).isEqualTo(200);
    String after = priced.header("ETag");
    assertThat(api.call("GET", path, new byte[0], "If-None-Match", after).status()).isEqualTo(304);
    assertThat(
            api.post(
                    "/conversations",
                    "{\"externalId\": \"chat\", \"messages\": [{\"role\": \"user\", \"parts\": [{\"type\": \"text\", \"content\": \"q\"}]}]}",
                    "If-Match",
                    after)
                .status())
        .isEqualTo(200);
  }
}
