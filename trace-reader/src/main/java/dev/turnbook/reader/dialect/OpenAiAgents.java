package dev.turnbook.reader.dialect;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/**
 * The OpenAI Agents SDK, as OpenInference records it. A handoff's span is named for the agent, and
 * is read as the run of the tool by which the model asked for it.
 */
record OpenAiAgents(String agent) implements Dialect {
  private static final String HANDOFF = "handoff to ";

  static @Nullable Dialect recognise(SpanFields span) {
    return span.has(KeyFamily.OPEN_INFERENCE) && span.name().startsWith(HANDOFF)
        ? new OpenAiAgents(span.name().substring(HANDOFF.length()))
        : null;
  }

  @Override
  public String name(Activity activity) {
    return "transfer_to_" + agent.replaceAll("\\W", "_").toLowerCase(Locale.ROOT);
  }

  /**
   * JSON null, so that the messages' arguments are used. The span holds only the two agents' names.
   */
  @Override
  public JsonNode input(Activity activity) {
    return NullNode.getInstance();
  }

  @Override
  public JsonNode output(Activity activity) {
    return NullNode.getInstance();
  }
}
