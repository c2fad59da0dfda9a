package dev.turnbook.reader.dialect;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The known dialects. */
final class Dialects {
  /**
   * Each gives null for a span that it does not recognise. Where several answer the same question,
   * the first wins, so a vendor goes before the conventions that it bends, and values that could be
   * anything go last. Voice dialects go first, since only the first is asked for a {@link Voicing}.
   */
  private static final List<Function<Fields, @Nullable Dialect>> KNOWN =
      List.of(
          LiveKit::recognise,
          Pipecat::recognise,
          ElevenLabs::recognise,
          ReportedCall::recognise,
          TraceAiVoice::recognise,
          Mastra::recognise,
          GoogleAdk::recognise,
          PydanticAi::recognise,
          CrewAi::recognise,
          OpenAiAgents::recognise,
          AiSdk::recognise,
          LangSmith::recognise,
          Langfuse::recognise,
          TraceAi::recognise,
          OpenInference::recognise,
          OpenLlmetry::recognise,
          VectorQuery::recognise,
          GenAiAttributes::onSpan,
          GenAiUsage::recognise,
          GenAiAttributes::inDetailsEvent,
          GenAiUsage::inDetailsEvent,
          GenAiIndexed::recognise,
          GenAiContentEvents::recognise,
          GenAiMessageEvents::recognise,
          PlainValues::inputAndOutput,
          PlainValues::promptAndCompletion,
          SpanStatus::new);

  private Dialects() {}

  static List<Dialect> on(Fields span) {
    List<Dialect> found = new ArrayList<>();
    for (Function<Fields, @Nullable Dialect> recogniser : KNOWN) {
      Dialect dialect = recogniser.apply(span);
      if (dialect != null) {
        found.add(dialect);
      }
    }
    return found;
  }
}
