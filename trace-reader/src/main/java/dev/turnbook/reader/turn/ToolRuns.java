package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.dialect.Observation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The tool runs of a trace, each once. A framework, an MCP client and its server may all record the
 * same run, with one span inside the other or side by side.
 */
final class ToolRuns {
  private static final String MCP_SPAN = "tools/call";

  /** The spans that record each run, keyed by its outermost span. */
  private final Map<SpanNode, List<SpanNode>> spansByRun = new HashMap<>();

  ToolRuns(ObservedTrace trace) {
    List<SpanNode> outermost = new ArrayList<>();
    // The run in which a span lies, unless a model call, an agent or the like is between them.
    Map<SpanNode, List<SpanNode>> runAround = new HashMap<>();
    for (SpanNode node : trace.topDown()) {
      List<SpanNode> run = runAround.get(node.parent());
      if (node.is(Activity.TOOL)) {
        if (run == null || !repeatsRun(node, run)) {
          run = new ArrayList<>(2);
          spansByRun.put(node, run);
          outermost.add(node);
        }
        run.add(node);
      }
      if (run != null && (node.is(Activity.TOOL) || node.is(Activity.OTHER))) {
        runAround.put(node, run);
      }
    }
    for (List<SpanNode> twins : TwinSpans.group(outermost, ToolRuns::areAlike)) {
      for (SpanNode twin : twins.subList(1, twins.size())) {
        spansOf(twins.get(0)).addAll(spansOf(twin));
        spansByRun.remove(twin);
      }
    }
  }

  /** The spans that record a run, best first. Empty unless the given span is the best one. */
  List<SpanNode> spansOf(SpanNode node) {
    return spansByRun.getOrDefault(node, List.of());
  }

  private static boolean repeatsRun(SpanNode inner, List<SpanNode> run) {
    Observation outer = run.get(0).observation();
    Observation observation = inner.observation();
    boolean isMcp = inner.span().name().startsWith(MCP_SPAN);
    if (!isMcp && observation.callId() != null && outer.callId() != null) {
      return Objects.equals(observation.callId(), outer.callId());
    }
    // Frameworks put the MCP server's name before its tool's.
    if (isMcp
        ? !outer.name().endsWith(observation.name())
        : !outer.name().equals(observation.name())) {
      return false;
    }
    // A second inner span beside the first is another run, unless its arguments are the same.
    boolean isOnlyOne = run.get(run.size() - 1).contains(inner);
    // An MCP client may record its whole request, with the tool's name beside the arguments.
    return observation.input().equals(outer.input())
        || (isOnlyOne && observation.input().path("arguments").equals(outer.input()))
        || (isOnlyOne && (isMcp || observation.input().isNull() || outer.input().isNull()));
  }

  private static boolean areAlike(SpanNode one, SpanNode other) {
    Observation these = one.observation();
    Observation those = other.observation();
    if (one.library().equals(other.library()) || !these.name().equals(those.name())) {
      return false;
    }
    if (these.callId() != null && those.callId() != null) {
      return Objects.equals(these.callId(), those.callId());
    }
    return !these.input().isNull() && these.input().equals(those.input());
  }
}
