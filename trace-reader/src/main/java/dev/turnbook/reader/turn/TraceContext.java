package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.dialect.Observation;
import dev.turnbook.shared.json.Json;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.NullNode;

/**
 * What a trace tells beyond its turns.
 *
 * @param steps by span id
 * @param cause the error of the last span that is no step and says why it failed, for a turn whose
 *     outermost span does not
 */
public record TraceContext(Map<String, StepContext> steps, @Nullable String cause) {
  public static final TraceContext NONE = new TraceContext(Map.of(), null);

  public static boolean saysWhy(@Nullable String error) {
    return error != null && !error.isBlank() && !error.equals(Observation.BARE_ERROR);
  }

  /** All the trace's system prompts and tool definitions that are in no model call's input. */
  public JsonNode sentBesideInputs() {
    ArrayNode all = Json.OWN.createArrayNode();
    steps.values().forEach(step -> all.add(step.instructions()).add(step.tools()));
    return all;
  }

  static TraceContext of(ObservedTrace trace, List<Turn> turns) {
    Set<@Nullable String> stepSpans = new HashSet<>();
    turns.forEach(turn -> turn.steps().forEach(step -> stepSpans.add(step.spanId())));
    boolean lacksCause =
        turns.size() == 1 && turns.get(0).failed() && !saysWhy(turns.get(0).error());

    AgentRuns runs = new AgentRuns();
    Map<String, StepContext> steps = new HashMap<>();
    String cause = null;
    for (SpanNode node : trace.topDown()) {
      AgentRun agent = runs.place(node);
      if (stepSpans.contains(node.span().id())) {
        steps.put(
            node.span().id(),
            new StepContext(
                agent,
                ofModelCall(node, Observation::instructions),
                ofModelCall(node, Observation::toolDefinitions)));
      } else if (lacksCause && saysWhy(node.observation().error())) {
        cause = node.observation().error();
      }
    }
    return new TraceContext(steps, cause);
  }

  /** A framework's span around the client's may be the only one that has the value. */
  private static JsonNode ofModelCall(
      SpanNode node, Function<Observation, @Nullable JsonNode> field) {
    JsonNode value =
        node.is(Activity.MODEL) ? SpanSteps.first(ModelCalls.withSpansAround(node), field) : null;
    return requireNonNullElse(value, NullNode.getInstance());
  }
}
