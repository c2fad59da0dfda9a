package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.score.Evaluation;
import dev.turnbook.reader.score.Evaluators;
import dev.turnbook.reader.score.VoiceCallVerdicts;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanTree;
import dev.turnbook.shared.score.Score;
import io.opentelemetry.proto.trace.v1.Span;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the scores of one trace, and finds what each judges. */
final class TraceScores {
  private final Map<String, ReceivedSpan> byId = new HashMap<>();
  private final Map<String, String> byResponse = new HashMap<>();
  private final Map<String, Integer> turnOfStep = new HashMap<>();
  private final Evaluators evaluators;
  private final List<Turn> turns;

  private TraceScores(SpanTree tree, List<Turn> turns) {
    this.evaluators = new Evaluators(tree);
    this.turns = turns;
    for (SpanTree.Node node : tree.topDown()) {
      ReceivedSpan span = node.span();
      byId.put(span.id(), span);
      String response = new Evaluation(span.attributes()).responseId();
      if (response != null && evaluators.around(span) == null) {
        byResponse.put(response, span.id());
      }
    }
    for (int i = 0; i < turns.size(); i++) {
      for (Step step : turns.get(i).steps()) {
        if (step.spanId() != null) {
          turnOfStep.put(step.spanId(), i);
        }
      }
    }
  }

  static List<Score> read(List<ReceivedSpan> spans, List<Turn> turns) {
    if (!Evaluation.anyIn(spans)) {
      return List.of();
    }
    TraceScores scores = new TraceScores(new SpanTree(spans), turns);
    return spans.stream()
        .sorted(ReceivedSpan.BY_START)
        .flatMap(span -> Evaluation.on(span).stream().map(sent -> scores.place(sent, span)))
        .distinct()
        .toList();
  }

  private Score place(Evaluation sent, ReceivedSpan scoredOn) {
    ReceivedSpan evaluator = evaluators.around(scoredOn);
    String target = sent.targetSpanId();
    if (target == null) {
      target = byResponse.get(sent.responseId());
    }
    if (target == null) {
      target = evaluator == null ? scoredOn.id() : evaluator.parentId();
    }
    ReceivedSpan judged = byId.get(target);
    if (judged != null && VoiceCallVerdicts.isWholeVoiceCall(judged)) {
      // No trace id: with one, the score of a one-turn voice call would go to that turn.
      return sent.toScore(null, null, null);
    }
    if (judged != null) {
      return sent.toScore(judged.traceId(), target, turns.size() > 1 ? turnOf(judged) : null);
    }
    for (Span.Link link : requireNonNullElse(evaluator, scoredOn).otlp().getLinksList()) {
      String linked = HexFormat.of().formatHex(link.getSpanId().toByteArray());
      if (target == null || target.equals(linked)) {
        return sent.toScore(
            HexFormat.of().formatHex(link.getTraceId().toByteArray()), linked, null);
      }
    }
    boolean missingParent =
        target != null && target.equals(requireNonNullElse(evaluator, scoredOn).parentId());
    return sent.toScore(missingParent ? scoredOn.traceId() : null, target, null);
  }

  /**
   * The index of the turn that has the span as a step, else of the last turn whose time covers it.
   */
  private @Nullable Integer turnOf(ReceivedSpan span) {
    if (turnOfStep.containsKey(span.id()) || span.parentId() == null) {
      return turnOfStep.get(span.id());
    }
    Instant start = Instant.ofEpochSecond(0, span.otlp().getStartTimeUnixNano());
    Instant end = Instant.ofEpochSecond(0, span.otlp().getEndTimeUnixNano());
    for (int i = turns.size() - 1; i >= 0; i--) {
      if (!start.isBefore(turns.get(i).startedAt()) && !end.isAfter(turns.get(i).endedAt())) {
        return i;
      }
    }
    return null;
  }
}
