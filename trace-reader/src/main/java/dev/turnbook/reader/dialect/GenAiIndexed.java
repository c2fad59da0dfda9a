package dev.turnbook.reader.dialect;

import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** GenAI messages as indexed keys: the early {@code gen_ai.prompt.N}, and traceAI's. */
record GenAiIndexed(IndexedMessages inputs, IndexedMessages outputs) implements Dialect {
  static final String PROMPT = "gen_ai.prompt.";

  static @Nullable Dialect recognise(SpanFields span) {
    if (span.has(KeyFamily.GEN_AI_INDEXED)) {
      return under(span, "gen_ai.input.messages.", "gen_ai.output.messages.");
    }
    return span.has(KeyFamily.GEN_AI_PROMPT) ? under(span, PROMPT, "gen_ai.completion.") : null;
  }

  private static Dialect under(SpanFields span, String input, String output) {
    return new GenAiIndexed(new IndexedMessages(span, input), new IndexedMessages(span, output));
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    return inputs.json();
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    return outputs.json();
  }

  @Override
  public @Nullable List<Utterance> inputMessages(Activity activity) {
    return inputs.read(Role.USER);
  }

  @Override
  public @Nullable List<Utterance> outputMessages(Activity activity) {
    return outputs.read(Role.ASSISTANT);
  }
}
