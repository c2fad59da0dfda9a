package dev.turnbook.reader.dialect;

import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.voicecall.VoiceCallKeys;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Groups of attribute keys. One pass over a span's keys tells which dialects it may be in. */
enum KeyFamily {
  GEN_AI("gen_ai."),
  GEN_AI_USAGE("gen_ai.usage.", "gen_ai.cost.", "operation.cost"),
  GEN_AI_PROMPT("gen_ai.prompt", "gen_ai.completion"),
  GEN_AI_INDEXED("gen_ai.input.messages.", "gen_ai.output.messages."),
  OPEN_INFERENCE("openinference.", "llm."),
  TRACE_AI("fi.span.kind", "gen_ai.span.kind"),
  VALUES("input.value", "output.value"),
  LANGFUSE("langfuse."),
  LANGSMITH("langsmith."),
  OPEN_LLMETRY("traceloop.", "llm.request.type"),
  AI_SDK("ai."),
  MASTRA("mastra."),
  GOOGLE_ADK("gcp.vertex.agent."),
  PYDANTIC_AI("pydantic_ai.", "all_messages_events", "model_request_parameters", "tool_arguments"),
  MLFLOW("mlflow.span"),
  LOGFIRE("logfire."),
  GENKIT("genkit:"),
  CREW_AI("crew_"),
  LIVE_KIT("lk."),
  REPORTED_VOICE_CALL(VoiceCallKeys.PREFIX),
  WHOLE_VOICE_CALL(
      "conversation.transcript",
      "conversation.recording.",
      "fi.conversation.transcript",
      "gen_ai.voice.");

  private record Prefix(String text, KeyFamily family) {}

  private static final List<List<Prefix>> BY_FIRST_LETTER = byFirstLetter();

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> prefixes;

  KeyFamily(String... prefixes) {
    this.prefixes = List.of(prefixes);
  }

  static Set<KeyFamily> on(ReceivedSpan span) {
    Set<KeyFamily> found = EnumSet.noneOf(KeyFamily.class);
    for (int i = 0; i < span.attributes().size(); i++) {
      String key = span.attributes().key(i);
      if (!key.isEmpty() && key.charAt(0) < BY_FIRST_LETTER.size()) {
        for (Prefix prefix : BY_FIRST_LETTER.get(key.charAt(0))) {
          if (!found.contains(prefix.family()) && key.startsWith(prefix.text())) {
            found.add(prefix.family());
          }
        }
      }
    }
    return found;
  }

  private static List<List<Prefix>> byFirstLetter() {
    List<List<Prefix>> table = Stream.<List<Prefix>>generate(ArrayList::new).limit(128).toList();
    for (KeyFamily family : values()) {
      family.prefixes.forEach(text -> table.get(text.charAt(0)).add(new Prefix(text, family)));
    }
    return table;
  }
}
