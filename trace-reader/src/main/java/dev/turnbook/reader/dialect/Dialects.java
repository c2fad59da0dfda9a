package dev.turnbook.reader.dialect;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The list of known dialects, in order of precedence. */
final class Dialects {
  /**
   * Each entry gives null for a span that it does not recognise. Where several dialects answer the
   * same question, the first wins, so a vendor goes before the conventions that it bends, and
   * values that could be anything go last. Voice dialects go first, since only a span's first
   * dialect is asked for {@link VoiceFacts}.
   */
  private static final List<Function<SpanFields, @Nullable Dialect>> KNOWN =
      List.of(
          LiveKit::recognise,
          Pipecat::recognise,
          ElevenLabs::recognise,
          ReportedVoiceCall::recognise,
          TraceAiVoice::recognise,
          withKeys(KeyFamily.LOGFIRE, Logfire::new),
          withKeys(KeyFamily.MLFLOW, Mlflow::new),
          withKeys(KeyFamily.GENKIT, Genkit::new),
          Haystack::recognise,
          ClaudeCode::recognise,
          SpringAi::recognise,
          Strands::recognise,
          Mastra::recognise,
          GoogleAdk::recognise,
          withKeys(KeyFamily.PYDANTIC_AI, PydanticAi::new),
          CrewAi::recognise,
          OpenAiAgents::recognise,
          AiSdk::recognise,
          withKeys(KeyFamily.LANGSMITH, LangSmith::new),
          withKeys(KeyFamily.LANGFUSE, Langfuse::new),
          withKeys(KeyFamily.LANGFUSE, LangfuseUsage::new),
          withKeys(KeyFamily.TRACE_AI, TraceAi::new),
          OpenInference::recognise,
          OpenLlmetry::recognise,
          VectorQuery::recognise,
          withKeys(KeyFamily.GEN_AI, GenAiAttributes::new),
          withKeys(KeyFamily.GEN_AI_USAGE, GenAiUsage::new),
          inDetailsEvent(GenAiAttributes::new),
          inDetailsEvent(GenAiUsage::new),
          GenAiToolMessages::recognise,
          GenAiIndexed::recognise,
          TextLists::recognise,
          GenAiContentEvents::recognise,
          GenAiMessageEvents::recognise,
          PlainValues::inputAndOutput,
          PlainValues::promptAndCompletion,
          SideCall::recognise,
          SpanStatus::new);

  private Dialects() {}

  static List<Dialect> on(SpanFields span) {
    List<Dialect> found = new ArrayList<>();
    for (Function<SpanFields, @Nullable Dialect> recogniser : KNOWN) {
      Dialect dialect = recogniser.apply(span);
      if (dialect != null) {
        found.add(dialect);
      }
    }
    return found;
  }

  private static Function<SpanFields, @Nullable Dialect> withKeys(
      KeyFamily family, Function<SpanFields, Dialect> dialect) {
    return span -> span.has(family) ? dialect.apply(span) : null;
  }

  private static Function<SpanFields, @Nullable Dialect> inDetailsEvent(
      Function<SpanFields, Dialect> dialect) {
    return span -> {
      SpanFields event = span.joinedEvents(GenAiAttributes.DETAILS_EVENT);
      return event == null ? null : dialect.apply(event);
    };
  }
}
