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
  private final Observation observation;
  private final @Nullable SpanNode parent;
  private final List<SpanNode> children = new ArrayList<>();
  private final int agentDepth;

  /** The nearest model span above, unless a tool, an agent or the like lies between. */
  private final @Nullable SpanNode modelOutside;

  private int modelsInside;
  private int position;
  private int subtreeSize = 1;
  private int userFacingModelCalls;

  /** Adds the span as its parent's last child. */
  SpanNode(ReceivedSpan span, Observation observation, @Nullable SpanNode parent) {
    this.span = span;
    this.observation = observation;
    this.parent = parent;
    this.agentDepth =
        (parent == null ? 0 : parent.agentDepth)
            + (observation.activity() == Activity.AGENT ? 1 : 0);
    if (parent == null) {
      modelOutside = null;
    } else {
      parent.children.add(this);
      modelOutside =
          parent.is(Activity.MODEL)
              ? parent
              : parent.is(Activity.OTHER) ? parent.modelOutside : null;
    }
    if (modelOutside != null && observation.activity() == Activity.MODEL) {
      modelOutside.modelsInside++;
    }
  }

  /**
   * Sets the position and adds this subtree's counts to the parent. Call it once, children first.
   */
  void setPositionAndSums(int position) {
    this.position = position;
    userFacingModelCalls = isInternal() ? 0 : userFacingModelCalls + (isModelCall() ? 1 : 0);
    if (parent != null) {
      parent.subtreeSize += subtreeSize;
      parent.userFacingModelCalls += userFacingModelCalls;
    }
  }

  ReceivedSpan span() {
    return span;
  }

  Observation observation() {
    return observation;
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
    return position + subtreeSize;
  }

  /** Whether the other span is this one or lies below it. */
  boolean contains(SpanNode other) {
    return position <= other.position && other.position < end();
  }

  boolean is(Activity activity) {
    return observation.activity() == activity;
  }

  /** Whether this is the model call itself, and not a second instrumentation's span around it. */
  boolean isModelCall() {
    return is(Activity.MODEL) && modelsInside == 0;
  }

  /** The model span around this one, if it holds no other and so records the same model call. */
  @Nullable SpanNode outerRecord() {
    return modelOutside != null && modelOutside.modelsInside == 1 ? modelOutside : null;
  }

  /** How many model calls this subtree has outside {@linkplain #isInternal internal} spans. */
  int userFacingModelCalls() {
    return userFacingModelCalls;
  }

  /**
   * Whether this is an arbitrary function of the app, whose input and output need not be messages.
   */
  boolean isAppFunction() {
    return is(Activity.OTHER) && observation.isFreeForm();
  }

  /**
   * Whether this span wraps the turn, and so knows what the user typed and saw better than a model
   * call does. An app's function must contain all the model calls to count.
   *
   * @param modelCallCount the whole turn's {@link #userFacingModelCalls}
   */
  boolean wrapsTurn(int modelCallCount) {
    return !is(Activity.MODEL)
        && !inSubAgent()
        && (userFacingModelCalls == modelCallCount || !isAppFunction());
  }

  /** Whether this is, or lies in, an agent that another agent started. */
  boolean inSubAgent() {
    return agentDepth > 1;
  }

  /**
   * Whether this is the agent's internal work: nothing in or below it was said by or to the user.
   */
  boolean isInternal() {
    return switch (observation.activity()) {
      case TOOL, RETRIEVAL, GUARDRAIL, CHORE -> true;
      case AGENT, MODEL, SETUP, OTHER -> observation.isSideCall();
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
