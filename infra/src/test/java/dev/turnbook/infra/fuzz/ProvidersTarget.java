package dev.turnbook.infra.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.query.projection.TraceProperties;
import dev.turnbook.reader.pulled.LangSmithRuns;
import dev.turnbook.reader.pulled.LangfuseRows;
import dev.turnbook.reader.pulled.PulledChat;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.voicecall.ElevenLabsCall;
import dev.turnbook.reader.voicecall.RetellCall;
import dev.turnbook.reader.voicecall.VapiCall;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** The voice platforms' call reports, and the rows of Langfuse and LangSmith. */
final class ProvidersTarget extends DocumentTarget {
  private static final PulledChat CHAT =
      new PulledChat("chat", Instant.parse("2026-12-31T00:00:00Z"));

  private static final Map<String, Function<JsonNode, List<ReceivedSpan>>> CONVERTERS =
      Map.of(
          "elevenlabs", call -> ElevenLabsCall.spans(call, null),
          "vapi", VapiCall::spans,
          "retell", RetellCall::spans,
          "langfuse", rows -> LangfuseRows.ofObservations(CHAT, "t", rows.valueStream().toList()),
          "langfuse3", trace -> LangfuseRows.ofTrace(CHAT, "t", trace),
          "langsmith", runs -> LangSmithRuns.of(CHAT, "t", runs.valueStream().toList()));

  ProvidersTarget() {
    super(Seeds.jsonLines("fuzz/providers.jsonl"));
  }

  @Override
  protected void checkDocument(JsonNode document) {
    document.forEachEntry(
        (provider, sent) -> {
          if (CONVERTERS.containsKey(provider)) {
            List<ReceivedSpan> spans = CONVERTERS.get(provider).apply(sent);
            assertThat(spans).allMatch(ReceivedSpan::hasValidIds);
            TraceProperties.check(spans);
          }
        });
  }
}
