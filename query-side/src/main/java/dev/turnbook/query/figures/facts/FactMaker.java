package dev.turnbook.query.figures.facts;

import com.google.common.collect.Iterables;
import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.turn.BackgroundWork;
import dev.turnbook.reader.turn.Charge;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.score.Score;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes the facts of one chat.
 *
 * @param chatLabels what counts where a trace has no label of its own
 */
public record FactMaker(Map<Label, String> chatLabels) {
  private static final Comparator<Fact> LAST_TURN_LAST =
      Comparator.comparing((Fact fact) -> fact.kind() == Fact.Kind.TURN).thenComparing(Fact.ORDER);

  /** Where a turn came from: the labels and the framework of its traces. */
  public record Origin(Map<Label, String> labels, @Nullable String framework, boolean expired) {
    public static final Origin NONE = new Origin(Map.of(), null, false);
  }

  /** {@code traceOfStep} names the one of the turn's traces that has the step. */
  public Fact ofTurn(
      Turn turn, Origin origin, List<Score> scores, Function<Step, String> traceOfStep) {
    Map<Label, String> labels = labels(origin.labels);
    List<Fact.Failure> failures = new ArrayList<>();
    for (Step step : turn.steps()) {
      String error = step.error();
      if (error != null) {
        failures.add(
            failure(
                step.kind().label(),
                step.name(),
                error,
                step.startedAt(),
                traceOfStep.apply(step),
                step.spanId()));
      }
    }
    String error = turn.error();
    if (error != null && !origin.expired && !stepExplains(turn, error)) {
      String agent = labels.getOrDefault(Label.AGENT_NAME, "agent");
      failures.add(
          failure(
              FailureCause.TURN,
              agent,
              error,
              turn.startedAt(),
              Iterables.getLast(turn.traceIds()),
              null));
    }
    Duration duration = Duration.between(turn.startedAt(), turn.endedAt());
    return new Fact(
        Fact.Kind.TURN,
        turn.startedAt().toEpochMilli(),
        turn.traceIds().get(0),
        duration.compareTo(Duration.ZERO) > 0 ? duration.toMillis() : null,
        turn.failed(),
        !origin.expired && (!turn.flags().isEmpty() || !turn.hasWords()),
        origin.expired,
        labels,
        origin.framework,
        calls(turn, Step.Kind.LLM, Step::model),
        calls(turn, Step.Kind.TOOL, Step::name),
        turn.charges(),
        failures,
        Fact.Scored.of(scores),
        List.of());
  }

  public Fact ofBackground(BackgroundWork work, Origin origin) {
    return untraced(
        Fact.Kind.OTHER, work.startedAt(), work.traceId(), origin, List.of(), work.charges());
  }

  /** A turn, or tool calls outside any, that only a transcript shows. */
  public Fact ofImported(Fact.Kind kind, Instant at, List<ImportedTurn.ToolCall> calls) {
    return untraced(kind, at, null, Origin.NONE, calls, List.of());
  }

  /** The scores of a conversation count once in each series that any of its other facts is in. */
  public static Fact ofScores(List<Fact.Scored> scores, List<Fact> others) {
    Set<Series> under = new LinkedHashSet<>();
    for (Dimension dimension : Dimension.values()) {
      if (!dimension.countsFailures()) {
        others.forEach(
            fact -> dimension.keysOf(fact).forEach(key -> under.add(new Series(dimension, key))));
      }
    }
    long at = Collections.max(others, LAST_TURN_LAST).atMillis();
    return new Fact(
        Fact.Kind.SCORES,
        at,
        null,
        null,
        false,
        false,
        false,
        Map.of(),
        null,
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        scores,
        List.copyOf(under));
  }

  /** The last turn that had begun by a time, or else the chat's first fact. */
  public static Fact.JudgedTurn lastTurnBy(long millis, List<Fact> facts) {
    Fact turn =
        facts.stream()
            .filter(fact -> fact.atMillis() <= millis)
            .max(LAST_TURN_LAST)
            .orElseGet(() -> Collections.min(facts, Fact.ORDER));
    return new Fact.JudgedTurn(turn.atMillis(), turn.labels());
  }

  private Fact untraced(
      Fact.Kind kind,
      Instant at,
      @Nullable String traceId,
      Origin origin,
      List<ImportedTurn.ToolCall> toolCalls,
      List<Charge> charges) {
    List<Fact.Call> calls = new ArrayList<>();
    List<Fact.Failure> failures = new ArrayList<>();
    for (ImportedTurn.ToolCall call : toolCalls) {
      String error = call.error();
      calls.add(new Fact.Call(GroupKeys.of(call.name()), null, error != null));
      if (error != null) {
        failures.add(failure(Step.Kind.TOOL.label(), call.name(), error, at, null, null));
      }
    }
    return new Fact(
        kind,
        at.toEpochMilli(),
        traceId,
        null,
        false,
        false,
        false,
        labels(origin.labels),
        origin.framework,
        List.of(),
        calls,
        charges,
        failures,
        List.of(),
        List.of());
  }

  /** A trace's labels as a fact has them. */
  public Map<Label, String> labels(Map<Label, String> ofTrace) {
    Map<Label, String> labels = new EnumMap<>(Label.class);
    labels.putAll(chatLabels);
    labels.putAll(ofTrace);
    labels.replaceAll((label, value) -> GroupKeys.of(value));
    return labels;
  }

  /** A turn that ends in a failed step, or repeats a step's error, failed because of that step. */
  private static boolean stepExplains(Turn turn, String error) {
    List<Step> steps = turn.steps();
    return !steps.isEmpty()
        && (steps.get(steps.size() - 1).error() != null
            || steps.stream().anyMatch(step -> error.equals(step.error())));
  }

  private static Fact.Failure failure(
      String kind,
      String name,
      String error,
      Instant at,
      @Nullable String traceId,
      @Nullable String spanId) {
    return new Fact.Failure(
        FailureCause.of(kind, name, error), at, traceId, spanId, GroupKeys.shortened(error));
  }

  private static List<Fact.Call> calls(
      Turn turn, Step.Kind kind, Function<Step, @Nullable String> name) {
    List<Fact.Call> calls = new ArrayList<>();
    for (Step step : turn.steps()) {
      if (step.kind() == kind) {
        Long millis = step.spanId() == null ? null : Math.max(0, step.durationMs());
        calls.add(new Fact.Call(GroupKeys.of(name.apply(step)), millis, step.error() != null));
      }
    }
    return calls;
  }
}
