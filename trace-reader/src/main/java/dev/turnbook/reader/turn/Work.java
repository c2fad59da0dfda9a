package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.dialect.Observation;
import dev.turnbook.reader.span.ReceivedSpan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An observed span in its place in the trace. */
final class Work {
  private final ReceivedSpan span;
  private final Observation seen;
  private final @Nullable Work parent;
  private final List<Work> children = new ArrayList<>();
  private final int agents;
  private boolean wrapsModelCall;

  /** Adds the span as its parent's last child. */
  Work(ReceivedSpan span, Observation seen, @Nullable Work parent) {
    this.span = span;
    this.seen = seen;
    this.parent = parent;
    this.agents =
        (parent == null ? 0 : parent.agents) + (seen.activity() == Activity.AGENT ? 1 : 0);
    if (parent != null) {
      parent.children.add(this);
      parent.wrapsModelCall |= seen.activity() == Activity.MODEL;
    }
  }

  ReceivedSpan span() {
    return span;
  }

  Observation seen() {
    return seen;
  }

  @Nullable Work parent() {
    return parent;
  }

  /** Earliest first. */
  List<Work> children() {
    return children;
  }

  boolean is(Activity activity) {
    return seen.activity() == activity;
  }

  /** Whether this is the call itself, and not a second instrumentation's span around it. */
  boolean isModelCall() {
    return is(Activity.MODEL) && !wrapsModelCall;
  }

  /** Whether this is, or lies in, an agent that another agent started. */
  boolean inSubAgent() {
    return agents > 1;
  }

  /** Whether nothing said in or below this span was said by or to the user. */
  boolean isBackstage() {
    return switch (seen.activity()) {
      case TOOL, RETRIEVAL, GUARDRAIL, CHORE -> true;
      case AGENT, MODEL, OTHER -> false;
    };
  }
}
