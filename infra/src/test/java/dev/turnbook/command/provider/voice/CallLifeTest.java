package dev.turnbook.command.provider.voice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Everywhere;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class CallLifeTest {
  private static final String SECRET = "example-secret";
  private static final String CALL =
      """
      {"type":"post_call_transcription","data":{"conversation_id":"%1$s","status":"done",
       "metadata":{"start_time_unix_secs":%3$d,"termination_reason":"%2$s"},
       "conversation_initiation_client_data":{"dynamic_variables":{"history":"%2$s"}},
       "analysis":{"call_successful":"success","transcript_summary":"%2$s",
        "evaluation_criteria_results":{"polite":{"result":"failure","rationale":"%2$s"}}},
       "transcript":[
        {"role":"user","message":"%2$s","time_in_call_secs":1},
        {"role":"agent","time_in_call_secs":2,"rag_retrieval_info":{"retrieval_query":"%2$s"},
         "tool_calls":[{"request_id":"r","tool_name":"status"}],
         "tool_results":[{"request_id":"r","result_value":"%2$s","is_error":true}]},
        {"role":"agent","message":"I cannot...","time_in_call_secs":4,"interrupted":true,
         "conversation_turn_metrics":{"convai_ttf_audio_since_silence":{"elapsed_time":0.9}}},
        {"role":"user","message":"Thanks","time_in_call_secs":6}]}}""";

  @Test
  void aCallAndItsScoresSurviveARebuildAndGoWithErasureAndExpiry(@TempDir Path folder)
      throws IOException {
    try (TestServer server = new TestServer(folder, Map.of())) {
      Everywhere stores = new Everywhere(folder, Map.of(), server);
      Map<String, String> secrets =
          Map.of("kept", Everywhere.incompressible(21), "erased", Everywhere.incompressible(22));
      secrets.forEach((call, secret) -> deliverAndScore(server.admin(), call, secret));
      assertThat(secrets.values()).allMatch(stores::holds);

      JsonNode kept = server.admin().read("kept");
      assertThat(kept.path("scores").findValuesAsString("name"))
          .containsExactly("call_successful", "polite");
      assertThat(kept.at("/turns/0/scores")).isEmpty();
      assertThat(kept.at("/turns/1/scores").findValuesAsString("name")).containsExactly("tone");
      assertThat(server.admin().get("/failures").ok().path("items")).hasSize(2);

      server.admin().call("DELETE", path(server.admin().read("erased"))).ok();
      await().atMost(Duration.ofMinutes(1)).until(() -> !stores.holds(secrets.get("erased")));
      server.rebuildReadModel();
      Api api = server.admin();
      assertThat(api.read("kept")).isEqualTo(kept);
      assertThat(api.listed("score=polite&scoreMax=0")).containsExactly("kept");
      assertThat(api.get("/failures").ok().path("items")).hasSize(1);

      api.call("PUT", "/retention", "{\"traceDays\":5,\"transcriptDays\":5}".getBytes(UTF_8)).ok();
      server.advance(Duration.ofDays(6));
      await().atMost(Duration.ofMinutes(1)).until(() -> !stores.holds(secrets.get("kept")));
      assertThat(api.listed("score=polite")).isEmpty();
      assertThat(api.get("/audit/verify").ok().path("ok").asBoolean()).isTrue();
    }
  }

  @Test
  void maskingCoversAllOfAReport() {
    Api api = TestServer.shared().newWorkspace();
    api.call("PUT", "/masking", "{\"detect\":[\"email\"]}".getBytes(UTF_8)).ok();
    deliverAndScore(api, "call", "Write to ann@example.com");

    JsonNode call = api.read("call");
    assertThat(
            List.of(
                call.toString(),
                api.get("/traces/" + call.at("/turns/0/traceIds/0").asString()).text(),
                api.get("/failures").text()))
        .allSatisfy(text -> assertThat(text).contains("Write to").doesNotContain("ann@"));
  }

  @Test
  void theExportHasATurnsVoice() {
    Api api = TestServer.shared().newWorkspace();
    TestSpan call =
        TestSpan.aSpan("call")
            .with("session.id", "call")
            .with("conversation.recording.stereo", "https://audio.example/1.wav");
    api.send(
        call,
        call.child("user_turn")
            .atMinute(1)
            .with("lk.user_transcript", "Hi")
            .with("lk.transcript_confidence", 1),
        call.child("agent_turn")
            .atMinute(2)
            .with("lk.response.text", "Hello")
            .with("lk.e2e_latency", 2),
        call.child("elevenlabs.event.interruption").atMinute(3));

    JsonNode row = Json.OWN.readTree(api.get("/export?table=turns").text());
    assertThat(row.path("confidence").asDouble()).isEqualTo(1);
    assertThat(row.path("interrupted").asBoolean()).isTrue();
    assertThat(row.path("time_to_first_audio_ms").asInt()).isEqualTo(2000);
    assertThat(row.path("recordings").toString()).contains("https://audio.example/1.wav");
  }

  private static void deliverAndScore(Api api, String call, String words) {
    String hook =
        api.post(
                "/integrations",
                "{\"type\":\"elevenlabs\",\"name\":\"%s\",\"webhookSecret\":\"%s\"}"
                    .formatted(call, SECRET))
            .ok()
            .path("id")
            .asString();
    Samples.deliver(
            api, hook, SECRET, 0, CALL.formatted(call, words, Instant.now().getEpochSecond()))
        .ok();
    JsonNode read = api.read(call);
    api.post(
            path(read) + "/scores",
            "{\"name\":\"tone\",\"label\":\"%s\",\"traceId\":%s,\"turnIndex\":1}"
                .formatted(words, read.at("/turns/1/traceIds/0")))
        .ok();
  }

  private static String path(JsonNode conversation) {
    return "/conversations/" + conversation.path("id").asString();
  }
}
