package dev.turnbook.command.provider.voice;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.infra.support.Api;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** One invented call in each form that the providers send. */
final class Samples {
  static final List<String> EXCHANGES = List.of("Is my bike ready?>Yes, it is.", "Thanks>Goodbye.");
  static final long START = 1_798_700_000L;
  private static final String TRACE = "5b1f0c7e9a2d4c6b8e3f1a0d7c9b2e41";

  private Samples() {}

  static List<String> export(Random random) {
    String root = id(random);
    String caller = id(random);
    return List.of(
        span(root, "", "conversation", 0, "source", "post_call_webhook"),
        span(
            id(random),
            root,
            "recv.user_transcript",
            1,
            "turn.index",
            0,
            "user.text",
            "Is my bike ready?"),
        span(caller, root, "recv.agent_response", 3, "turn.index", 1),
        span(
            id(random),
            caller,
            "tool.repair_status",
            3,
            "tool.name",
            "repair_status",
            "tool.result",
            "ready"),
        span(
            id(random),
            root,
            "recv.agent_response",
            4,
            "turn.index",
            2,
            "agent.text",
            "Yes, it is."),
        span(id(random), root, "recv.user_transcript", 6, "turn.index", 3, "user.text", "Thanks"),
        span(
            id(random), root, "recv.agent_response", 7, "turn.index", 4, "agent.text", "Goodbye."));
  }

  /** The first exchange, a little misheard. */
  static List<String> live(Random random) {
    String root = id(random);
    String turn = id(random);
    return List.of(
        span(root, "", "conversation", 0, "source", "monitoring"),
        span(turn, root, "turn.0", 1),
        span(id(random), turn, "event.user_transcript", 1, "user.text", "Is my bike red?"),
        span(id(random), turn, "tool.repair_status", 3, "tool.name", "repair_status"),
        span(id(random), turn, "event.agent_response", 4, "agent.text", "Yes"));
  }

  static String otlp(String call, List<String> spans) {
    return """
        {"resourceSpans":[{"resource":{"attributes":[%s]},
         "scopeSpans":[{"scope":{"name":"elevenlabs.convai"},"spans":[%s]}]}]}"""
        .formatted(attribute("conversation_id", call), String.join(",", spans));
  }

  static String conversation(String call, String status, Random random) {
    return "{\"conversation_id\":\"%s\",\"status\":\"%s\",\"otlp_traces\":%s}"
        .formatted(call, status, otlp(call, export(random)));
  }

  static String exportWebhook(String call, Random random) {
    return "{\"data\":%s,\"type\":\"post_call_transcription_otel\"}"
        .formatted(conversation(call, "done", random));
  }

  static String transcriptWebhook(String call) {
    return """
        {"type":"post_call_transcription","data":{"conversation_id":"%s","status":"done",
         "metadata":{"start_time_unix_secs":%d,"call_duration_secs":9},"transcript":[
          {"role":"user","message":"Is my bike ready?","time_in_call_secs":1},
          {"role":"agent","time_in_call_secs":3,"tool_calls":[{"request_id":"r","tool_name":"repair_status"}]},
          {"role":"agent","message":"Yes, it is.","time_in_call_secs":4},
          {"role":"user","message":"Thanks","time_in_call_secs":6},
          {"role":"agent","message":"Goodbye.","time_in_call_secs":7}]}}"""
        .formatted(call, START);
  }

  static String hmac(String key, String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
      return HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new AssertionError(e);
    }
  }

  /** Posts as ElevenLabs does, with a signature of this age. */
  static Api.Reply deliver(
      Api api, String integration, String secret, long ageSeconds, String body) {
    long time = Instant.now().getEpochSecond() - ageSeconds;
    return api.withKey(null)
        .post(
            "/webhooks/" + integration,
            body,
            "ElevenLabs-Signature",
            "t=%d,v0=%s".formatted(time, hmac(secret, time + "." + body)));
  }

  private static String span(String id, String parent, String name, int second, Object... pairs) {
    long nanos = (START + second) * 1_000_000_000;
    return """
        {"traceId":"%s","spanId":"%s","parentSpanId":"%s","name":"elevenlabs.%s",
         "startTimeUnixNano":"%d","endTimeUnixNano":"%d","attributes":[%s]}"""
        .formatted(
            TRACE,
            id,
            parent,
            name,
            nanos,
            nanos + 10_000_000,
            IntStream.range(0, pairs.length / 2)
                .mapToObj(i -> attribute(pairs[2 * i], pairs[2 * i + 1]))
                .collect(Collectors.joining(",")));
  }

  private static String attribute(Object key, Object value) {
    return "{\"key\":\"elevenlabs.%s\",\"value\":{\"%s\":\"%s\"}}"
        .formatted(key, value instanceof Integer ? "intValue" : "stringValue", value);
  }

  private static String id(Random random) {
    return HexFormat.of().toHexDigits(random.nextLong());
  }
}
