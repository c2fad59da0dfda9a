package dev.turnbook.command.transcript;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** Gives ids to tool calls and results that have none, as OpenAI's older function calls do. */
final class CallIds {
  private final Deque<String> latestCalls = new ArrayDeque<>();
  private final Set<String> answered = new HashSet<>();
  private int made;

  /** Call it when the model or the user speaks. No later result answers a tool call from before. */
  void beginRound() {
    latestCalls.clear();
    answered.clear();
  }

  void ofCall(ObjectNode call) {
    if (!call.hasNonNull("id")) {
      call.put("id", newId());
    }
    latestCalls.add(call.path("id").asString());
  }

  /** Results without ids answer the round's tool calls in their order. */
  void ofResult(ObjectNode result) {
    if (!result.hasNonNull("id")) {
      while (!latestCalls.isEmpty() && answered.contains(latestCalls.element())) {
        latestCalls.remove();
      }
      result.put("id", latestCalls.isEmpty() ? newId() : latestCalls.remove());
    }
    answered.add(result.path("id").asString());
  }

  private String newId() {
    made++;
    return "imported-" + made;
  }
}
