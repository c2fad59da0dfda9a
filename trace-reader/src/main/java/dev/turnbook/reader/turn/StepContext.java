package dev.turnbook.reader.turn;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/**
 * What a trace tells of a step beyond the {@link Step} itself. It is neither stored nor served by
 * the API.
 *
 * @param agent null outside any agent
 * @param instructions a system prompt that was sent beside a model call's input, else JSON null
 * @param tools tool definitions that were sent beside a model call's input, else JSON null
 */
public record StepContext(@Nullable AgentRun agent, JsonNode instructions, JsonNode tools) {
  public static final StepContext NONE =
      new StepContext(null, NullNode.getInstance(), NullNode.getInstance());
}
