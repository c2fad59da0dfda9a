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
  private final Map<SpanNode, List<SpanNode>> records = new HashMap<>();

  ToolRuns(ObservedTrace trace) {
    List<SpanNode> outermost = new ArrayList<>();
    // The run in which a span lies, unless a model call, an agent or the like is between them.
    Map<SpanNode, List<SpanNode>> runAround = new HashMap<>();
    for (SpanNode work : trace.topDown()) {
      List<SpanNode> run = runAround.get(work.parent());
      if (work.is(Activity.TOOL)) {
        if (run == null || !restates(work, run)) {
          run = new ArrayList<>(2);
          records.put(work, run);
          outermost.add(work);
        }
        run.add(work);
      }
      if (run != null && (work.is(Activity.TOOL) || work.is(Activity.OTHER))) {
        runAround.put(work, run);
      }
    }
    for (List<SpanNode> twins : Twins.group(outermost, ToolRuns::areAlike)) {
      for (SpanNode twin : twins.subList(1, twins.size())) {
        records(twins.get(0)).addAll(records(twin));
        records.remove(twin);
      }
    }
  }

  /** The spans that record a run, best first. Empty unless the given span is the best one. */
  List<SpanNode> records(SpanNode work) {
    return records.getOrDefault(work, List.of());
  }

  private static boolean restates(SpanNode inner, List<SpanNode> run) {
    Observation outer = run.get(0).seen();
    Observation seen = inner.seen();
    boolean isMcp = inner.span().name().startsWith(MCP_SPAN);
    if (!isMcp && seen.callId() != null && outer.callId() != null) {
      return Objects.equals(seen.callId(), outer.callId());
    }
    // Frameworks put the MCP server's name before its tool's.
    if (isMcp ? !outer.name().endsWith(seen.name()) : !outer.name().equals(seen.name())) {
      return false;
    }
    // A second inner span beside the first is another run, unless its arguments are the same.
    boolean isOnlyOne = run.get(run.size() - 1).holds(inner);
    // An MCP client may record its whole request, with the tool's name beside the arguments.
    return seen.input().equals(outer.input())
        || (isOnlyOne && seen.input().path("arguments").equals(outer.input()))
        || (isOnlyOne && (isMcp || seen.input().isNull() || outer.input().isNull()));
  }

  private static boolean areAlike(SpanNode one, SpanNode other) {
    Observation these = one.seen();
    Observation those = other.seen();
    if (one.library().equals(other.library()) || !these.name().equals(those.name())) {
      return false;
    }
    if (these.callId() != null && those.callId() != null) {
      return Objects.equals(these.callId(), those.callId());
    }
    return !these.input().isNull() && these.input().equals(those.input());
  }
}
