package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.dialect.Observation;
import dev.turnbook.reader.span.ReceivedSpan;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts a sub-agent below its caller. Some instrumentations record the two side by side, and only
 * their times show that one ran inside the other.
 */
final class SubAgents {
  /** For each parent, the agent among its children so far that ends last. */
  private final Map<@Nullable SpanNode, SpanNode> running = new HashMap<>();

  private final Set<SpanNode> callers = new HashSet<>();

  /**
   * The agent that this span ran inside, else its own parent. Call it for siblings in time order.
   */
  @Nullable SpanNode parentOf(
      ReceivedSpan span, Observation observation, @Nullable SpanNode parent) {
    SpanNode caller = isAgent(observation) ? running.get(parent) : null;
    if (caller == null
        || caller.startNanos() >= span.otlp().getStartTimeUnixNano()
        || caller.endNanos() <= span.otlp().getEndTimeUnixNano()) {
      return parent;
    }
    callers.add(caller);
    return caller;
  }

  void note(SpanNode placed) {
    if (isAgent(placed.observation())) {
      running.merge(
          placed.parent(), placed, (one, other) -> other.endNanos() > one.endNanos() ? other : one);
    }
  }

  /** Call it once all spans are placed. */
  void putInTimeOrder() {
    callers.forEach(
        caller ->
            caller.children().sort(Comparator.comparing(SpanNode::span, ReceivedSpan.BY_START)));
  }

  /** In a voice call, one turn's agent may still speak while the next begins. */
  private static boolean isAgent(Observation observation) {
    return observation.activity() == Activity.AGENT
        && !observation.isOfVoiceCall()
        && !observation.isSideCall();
  }
}
