package dev.turnbook.command.provider.voice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class CallWebhookTest {
  private static final String SECRET = "example-secret";
  private final Api api = TestServer.shared().newWorkspace();
  private final Random random = new Random(1);

  @Test
  void aSignedCallIsStoredInTheIntegrationsNameAndARepeatAddsNothing() {
    String hook = connect("elevenlabs", "webhookSecret");
    assertThat(deliver(hook, Samples.exportWebhook("call", random)).ok().path("stored").asBoolean())
        .isTrue();
    JsonNode first = api.read("call");
    deliver(hook, Samples.exportWebhook("call", random)).ok();

    assertThat(Chats.exchanges(first)).isEqualTo(Samples.EXCHANGES);
    assertThat(api.read("call")).isEqualTo(first);
    assertThat(api.get("/conversations/" + first.path("id").asString() + "/history").text())
        .contains(hook, "Front desk");
    assertThat(state(hook).hasNonNull("lastSuccessAt")).isTrue();
  }

  @Test
  void withoutAFittingSignatureADeliveryIsOnlyCounted() {
    String hook = connect("elevenlabs", "webhookSecret");
    String body = Samples.exportWebhook("call", random);

    assertThat(
            List.of(
                Samples.deliver(api, hook, "wrong", 0, body),
                Samples.deliver(api, hook, "wrong", 0, "not JSON"),
                Samples.deliver(api, hook, SECRET, 1900, body),
                Samples.deliver(api, hook, SECRET, -1900, body),
                api.post("/webhooks/" + hook, body),
                api.post(
                    "/webhooks/" + hook,
                    body,
                    "ElevenLabs-Signature",
                    "t=99999999999999999999,v0=zz")))
        .map(Api.Reply::status)
        .containsOnly(401);
    assertThat(api.find("call")).isEmpty();
    await().until(() -> state(hook).at("/deliveries/refused").asInt() == 6);
    assertThat(state(hook).at("/deliveries/lastRefusedAt").isString()).isTrue();
    assertThat(deliver("unknown", body).status()).isEqualTo(404);
  }

  @Test
  void aTestOfWebhooksAloneGoesByTheLatestDelivery() {
    String hook = connect("elevenlabs", "webhookSecret");
    assertThat(test(hook)).startsWith("false No webhook has arrived");
    assertThat(state(hook).hasNonNull("lastSuccessAt")).isFalse();

    Samples.deliver(api, hook, "wrong", 0, Samples.transcriptWebhook("call"));
    assertThat(test(hook)).isEqualTo("false The latest webhook was refused.");

    deliver(hook, Samples.transcriptWebhook("call")).ok();
    assertThat(test(hook)).startsWith("true");
    assertThat(state(hook).at("/deliveries/refused").asInt()).isEqualTo(1);
  }

  @Test
  void aDeliveryThatNeedsAnAnswerIsAnErrorThatOutlastsItsCallsReport(@TempDir Path folder) {
    try (TestServer server = new TestServer(folder)) {
      Api admin = server.admin();
      JsonNode made =
          admin.post("/integrations", "{\"type\":\"vapi\",\"webhookSecret\":\"s\"}").ok();
      Function<String, String> errorAfter =
          type -> {
            String body = "{\"message\":{\"type\":\"%s\",\"call\":{\"id\":\"c\"}}}".formatted(type);
            admin.withKey("s").post(made.path("webhookPath").asString(), body).ok();
            return admin
                .call("GET", "/integrations")
                .ok()
                .at("/items/0/lastError")
                .stringValue(null);
          };

      assertThat(errorAfter.apply("status-update")).isNull();
      assertThat(errorAfter.apply("tool-calls")).contains("tool-calls", "your own server");
      assertThat(errorAfter.apply("end-of-call-report")).contains("tool-calls");
      server.advance(Duration.ofHours(25));
      assertThat(errorAfter.apply("end-of-call-report")).isNull();
    }
  }

  @Test
  void otherTypesAreAcknowledgedAndBadCallsRefused() {
    String hook = connect("elevenlabs", "webhookSecret");
    for (String body :
        List.of("{}", "{\"data\":{\"type\":\"post_call_transcription\"},\"type\":\"new\"}")) {
      assertThat(deliver(hook, body).ok().path("stored").asBoolean()).isFalse();
    }
    assertThat(deliver(hook, "{\"data\":").refusal()).startsWith("400").contains("JSON");
    assertThat(deliver(hook, "{\"type\":\"post_call_transcription\"}").refusal())
        .startsWith("400")
        .contains("conversation_id");
    assertThat(
            deliver(
                    hook,
                    Samples.exportWebhook("call", random).replaceFirst("\"call\"", "\"other\""))
                .refusal())
        .contains("another conversation");
    assertThat(state(hook).path("lastError").asString()).contains("400");
    assertThat(api.listed("")).isEmpty();
  }

  @Test
  void audioPastTheBodyLimitIsVerifiedAndDiscardedWhereverItsTypeStands() {
    String hook = connect("elevenlabs", "webhookSecret");
    String data = "\"data\":{\"full_audio\":\"" + "A".repeat(11 << 20) + "\"}";
    String typeLast = '{' + data + ",\"type\":\"post_call_audio\"}";

    deliver(hook, "{\"type\":\"post_call_audio\"," + data + '}').ok();
    deliver(hook, typeLast).ok();
    assertThat(Samples.deliver(api, hook, "wrong", 0, typeLast).status()).isEqualTo(401);
    assertThat(deliver(hook, '{' + data + ",\"type\":\"post_call_transcription\"}").refusal())
        .startsWith("413")
        .contains("10 MiB");
  }

  @Test
  void vapiProvesItselfInThreeWays() {
    String path = "/webhooks/" + connect("vapi", "webhookSecret");
    String body =
        """
        {"message":{"call":{"id":"call"},"startedAt":"2026-12-31T06:53:20Z","artifact":{"messages":[
         {"role":"user","message":"Ready?","secondsFromStart":1},{"role":"bot","message":"Yes.","secondsFromStart":2}]},
         "type":"end-of-call-report"}}""";
    Api vapi = api.withKey(null);
    BiFunction<String, Long, Integer> signed =
        (key, time) ->
            vapi.post(
                    path,
                    body,
                    "x-timestamp",
                    time.toString(),
                    "x-signature",
                    Samples.hmac(key, time + "." + body))
                .status();
    long now = Instant.now().getEpochSecond();

    assertThat(
            List.of(
                api.post(path, body).status(),
                vapi.post(path, body).status(),
                vapi.post(path, body, "X-Vapi-Secret", "wrong").status(),
                signed.apply("wrong", now),
                signed.apply(SECRET, now - 7200)))
        .containsOnly(401);
    assertThat(api.find("call")).isEmpty();
    assertThat(
            List.of(
                api.withKey(SECRET).post(path, body).status(),
                vapi.post(path, body, "X-Vapi-Secret", SECRET).status(),
                signed.apply(SECRET, now),
                signed.apply(SECRET, now * 1000)))
        .containsOnly(200);
    assertThat(Chats.exchanges(api.read("call"))).containsExactly("Ready?>Yes.");
  }

  @Test
  void retellsLateCallEndedLeavesTheAnalysedCall() {
    String hook = connect("retell", "apiKey");
    String call =
        "\"call\":{\"call_id\":\"call\",\"start_timestamp\":1798700000000,\"transcript\":\"User: Ready?\\nAgent: Yes.\"";
    String ended = "{\"event\":\"call_ended\"," + call + "}}";

    assertThat(retell(hook, ended, 400).status()).isEqualTo(401);
    retell(
            hook,
            "{\"event\":\"call_analyzed\","
                + call
                + ",\"call_analysis\":{\"call_summary\":\"Asked.\"}}}",
            0)
        .ok();
    JsonNode analysed = api.read("call");
    retell(hook, ended, 0).ok();

    assertThat(Chats.exchanges(analysed)).containsExactly("Ready?>Yes.");
    assertThat(api.read("call")).isEqualTo(analysed);
  }

  @Test
  void aCallShowsOnceWhateverItsFormsOrderAndBatching() {
    String hook = connect("elevenlabs", "webhookSecret");
    for (int seed = 0; seed < 30; seed++) {
      Random seeded = new Random(seed);
      String call = "call-" + seed;
      List<String> forwarded =
          new ArrayList<>(seeded.nextBoolean() ? Samples.live(seeded) : List.of());
      int exports = seeded.nextInt(4);
      for (int i = 0; i < exports; i++) {
        forwarded.addAll(Samples.export(seeded));
      }
      Collections.shuffle(forwarded, seeded);
      List<Supplier<Api.Reply>> requests = new ArrayList<>();
      for (int from = 0, to; from < forwarded.size(); from = to) {
        to = Math.min(forwarded.size(), from + 1 + seeded.nextInt(6));
        String batch = Samples.otlp(call, forwarded.subList(from, to));
        requests.add(() -> api.post("/traces", batch));
      }
      if (exports == 0 || seeded.nextBoolean()) {
        requests.add(() -> deliver(hook, Samples.transcriptWebhook(call)));
      }
      if (seeded.nextInt(3) == 0) {
        requests.add(() -> deliver(hook, Samples.exportWebhook(call, seeded)));
      }
      Collections.shuffle(requests, seeded);
      for (Supplier<Api.Reply> request : requests) {
        request.get().ok();
        api.get("/stats").ok();
      }

      JsonNode read = api.read(call);
      assertThat(Chats.exchanges(read)).as("seed %d", seed).isEqualTo(Samples.EXCHANGES);
      assertThat(
              read.path("turns")
                  .valueStream()
                  .flatMap(turn -> Chats.stepNames(turn).stream())
                  .filter(name -> name.contains("repair_status")))
          .as("seed %d", seed)
          .hasSize(1);
    }
  }

  @Test
  void aWebhookWithoutItsTranscriptLeavesTheLiveWords() {
    String hook = connect("elevenlabs", "webhookSecret");
    api.post("/traces", Samples.otlp("call", Samples.live(random))).ok();
    deliver(hook, Samples.transcriptWebhook("call").replace("\"transcript\"", "\"excluded\"")).ok();

    assertThat(Chats.exchanges(api.read("call"))).contains("Is my bike red?>Yes");
  }

  private Api.Reply retell(String hook, String body, long ageSeconds) {
    long time = Instant.now().minusSeconds(ageSeconds).toEpochMilli();
    return api.withKey(null)
        .post(
            "/webhooks/" + hook,
            body,
            "X-Retell-Signature",
            "v=%d,d=%s".formatted(time, Samples.hmac(SECRET, body + time)));
  }

  private String connect(String type, String field) {
    return api.post(
            "/integrations",
            "{\"type\":\"%s\",\"name\":\"Front desk\",\"%s\":\"%s\"}"
                .formatted(type, field, SECRET))
        .ok()
        .path("id")
        .asString();
  }

  private Api.Reply deliver(String hook, String body) {
    return Samples.deliver(api, hook, SECRET, 0, body);
  }

  private String test(String hook) {
    JsonNode result = api.post("/integrations/" + hook + "/test", "").ok();
    return result.path("ok") + " " + result.path("detail").asString();
  }

  private JsonNode state(String hook) {
    return api.call("GET", "/integrations/" + hook).ok();
  }
}
