package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.dialect.Observation;
import dev.turnbook.reader.span.ReceivedSpan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A span with its {@link Observation}, its parent and its children. */
final class SpanNode {
  private final ReceivedSpan span;
  private final Observation seen;
  private final @Nullable SpanNode parent;
  private final List<SpanNode> children = new ArrayList<>();
  private final int agents;

  /** The nearest model span above, unless a tool, an agent or the like lies between. */
  private final @Nullable SpanNode modelOutside;

  private int modelsInside;
  private int position;
  private int size = 1;
  private int spokenCalls;

  /** Adds the span as its parent's last child. */
  SpanNode(ReceivedSpan span, Observation seen, @Nullable SpanNode parent) {
    this.span = span;
    this.seen = seen;
    this.parent = parent;
    this.agents =
        (parent == null ? 0 : parent.agents) + (seen.activity() == Activity.AGENT ? 1 : 0);
    if (parent == null) {
      modelOutside = null;
    } else {
      parent.children.add(this);
      modelOutside =
          parent.is(Activity.MODEL)
              ? parent
              : parent.is(Activity.OTHER) ? parent.modelOutside : null;
    }
    if (modelOutside != null && seen.activity() == Activity.MODEL) {
      modelOutside.modelsInside++;
    }
  }

  /**
   * Sets the position and adds this subtree's counts to the parent. Call it once, children first.
   */
  void settle(int position) {
    this.position = position;
    spokenCalls = isBackstage() ? 0 : spokenCalls + (isModelCall() ? 1 : 0);
    if (parent != null) {
      parent.size += size;
      parent.spokenCalls += spokenCalls;
    }
  }

  ReceivedSpan span() {
    return span;
  }

  Observation seen() {
    return seen;
  }

  @Nullable SpanNode parent() {
    return parent;
  }

  /** Earliest first. */
  List<SpanNode> children() {
    return children;
  }

  /** The span's index in {@link ObservedTrace#topDown}. */
  int position() {
    return position;
  }

  /** The first position after this span's subtree. */
  int end() {
    return position + size;
  }

  /** Whether the other span is this one or lies below it. */
  boolean holds(SpanNode other) {
    return position <= other.position && other.position < end();
  }

  boolean is(Activity activity) {
    return seen.activity() == activity;
  }

  /** Whether this is the model call itself, and not a second instrumentation's span around it. */
  boolean isModelCall() {
    return is(Activity.MODEL) && modelsInside == 0;
  }

  /** The model span around this one, if it holds no other and so records the same model call. */
  @Nullable SpanNode sameCallOutside() {
    return modelOutside != null && modelOutside.modelsInside == 1 ? modelOutside : null;
  }

  /** How many model calls this subtree has outside {@linkplain #isInternal internal} spans. */
  int spokenCalls() {
    return spokenCalls;
  }

  /**
   * Whether this is an arbitrary function of the app, whose input and output need not be messages.
   */
  boolean isAnyFunction() {
    return is(Activity.OTHER) && seen.isFreeForm();
  }

  /**
   * Whether this span wraps the turn, and so knows what the user typed and saw better than a model
   * call does. An app's function must contain all the model calls to count.
   *
   * @param modelCallCount the whole turn's {@link #userFacingModelCalls}
   */
  boolean frames(int calls) {
    return !is(Activity.MODEL) && !inSubAgent() && (spokenCalls == calls || !isAnyFunction());
  }

  /** Whether this is, or lies in, an agent that another agent started. */
  boolean inSubAgent() {
    return agents > 1;
  }

  /**
   * Whether this is the agent's internal work: nothing in or below it was said by or to the user.
   */
  boolean isBackstage() {
    return switch (seen.activity()) {
      case TOOL, RETRIEVAL, GUARDRAIL, CHORE -> true;
      case AGENT, MODEL, SETUP, OTHER -> seen.isSideCall();
    };
  }

  long startNanos() {
    return span.otlp().getStartTimeUnixNano();
  }

  long endNanos() {
    return span.otlp().getEndTimeUnixNano();
  }

  /** The name of the library that recorded the span. */
  String library() {
    return span.origin().scopeName();
  }
}
