package dev.turnbook.reader.dialect;

import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The GenAI conventions 1.26: one span event for the prompt, and one for the completion. */
record GenAiContentEvents(@Nullable SpanFields prompt, @Nullable SpanFields completion)
    implements Dialect {
  private static final String PROMPT = "gen_ai.prompt";
  private static final String COMPLETION = "gen_ai.completion";

  static @Nullable Dialect recognise(SpanFields span) {
    SpanFields prompt = span.lastEvent("gen_ai.content.prompt");
    SpanFields completion = span.lastEvent("gen_ai.content.completion");
    return prompt == null && completion == null ? null : new GenAiContentEvents(prompt, completion);
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    return prompt == null ? null : prompt.json(PROMPT);
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    return completion == null ? null : completion.json(COMPLETION);
  }

  @Override
  public @Nullable List<Utterance> inputMessages(Activity activity) {
    return prompt == null ? null : UtteranceReader.messages(prompt, PROMPT, Role.USER);
  }

  @Override
  public @Nullable List<Utterance> outputMessages(Activity activity) {
    return completion == null
        ? null
        : UtteranceReader.messages(completion, COMPLETION, Role.ASSISTANT);
  }
}
