package dev.turnbook.command.transcript;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** Gives ids to tool calls and results that have none, as OpenAI's older function calls do. */
final class ToolCallIds {
  private final Deque<String> latestToolCalls = new ArrayDeque<>();
  private final Set<String> answered = new HashSet<>();
  private int made;

  /** Call it when the model or the user speaks. No later result answers a tool call from before. */
  void beginRound() {
    latestToolCalls.clear();
    answered.clear();
  }

  void giveIdToCall(ObjectNode toolCall) {
    if (!toolCall.hasNonNull("id")) {
      toolCall.put("id", newId());
    }
    latestToolCalls.add(toolCall.path("id").asString());
  }

  /** Results without ids answer the round's tool calls in their order. */
  void giveIdToResult(ObjectNode result) {
    if (!result.hasNonNull("id")) {
      while (!latestToolCalls.isEmpty() && answered.contains(latestToolCalls.element())) {
        latestToolCalls.remove();
      }
      result.put("id", latestToolCalls.isEmpty() ? newId() : latestToolCalls.remove());
    }
    answered.add(result.path("id").asString());
  }

  private String newId() {
    made++;
    return "imported-" + made;
  }
}
