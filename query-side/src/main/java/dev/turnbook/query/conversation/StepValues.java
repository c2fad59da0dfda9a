package dev.turnbook.query.conversation;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.KeyedTurn;
import dev.turnbook.query.readmodel.LabelUse;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.StepContext;
import dev.turnbook.reader.turn.TraceContents;
import dev.turnbook.reader.turn.TraceContentsCache;
import dev.turnbook.reader.turn.TraceContext;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.payload.ContentReader;
import dev.turnbook.shared.work.Heap;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.NullNode;

/**
 * Gives stored turns their steps' inputs and outputs back, and their {@link TurnContext}, by
 * reading their traces' payloads.
 */
@Component
class StepValues {
  private static final String GONE = "The steps' inputs and outputs are no longer stored";

  /** A trace is read whole, and the largest takes a good part of a small heap. */
  private final Semaphore places = new Semaphore((int) Math.max(1, Heap.BYTES >> 29), true);

  private final TraceContentsCache traceCache;
  private final ContentReader content;

  /** Tells a step from the others of its trace, even after the trace reader has changed. */
  private record Identity(
      Step.Kind kind,
      @Nullable String spanId,
      @Nullable String callId,
      @Nullable Instant start,
      int turn) {
    static Identity of(Step step, int turn) {
      return step.spanId() == null
          ? new Identity(step.kind(), null, step.callId(), step.startedAt(), turn)
          : new Identity(step.kind(), step.spanId(), null, null, 0);
    }
  }

  StepValues(TraceContentsCache traceCache, ContentReader content) {
    this.traceCache = traceCache;
    this.content = content;
  }

  /** What is kept of a trace while its turns are restored. */
  private record HeldTrace(Map<Identity, List<Step>> steps, TraceContext context) {}

  /** Takes the rows of the traces that will be asked for. */
  Restorer of(Map<String, TraceRow> traces) {
    return new Restorer(traces, false);
  }

  /** Like {@link #of(Map)}, and tells turns' agent versions if their chat has several. */
  Restorer of(ChatHeader chat, Map<String, TraceRow> traces) {
    Stream<String> versions =
        Stream.concat(
            Stream.ofNullable(chat.labels().get(Label.AGENT_VERSION)),
            chat.turnSummary().labels().stream()
                .filter(use -> use.label() == Label.AGENT_VERSION)
                .map(LabelUse::value));
    return new Restorer(traces, versions.distinct().count() > 1);
  }

  /** Restores the turns of one answer, and holds one trace at a time. */
  final class Restorer {
    private final Map<String, TraceRow> traces;
    private final boolean hasSeveralVersions;
    private String heldId = "";
    private Optional<HeldTrace> held = Optional.empty();

    private Restorer(Map<String, TraceRow> traces, boolean hasSeveralVersions) {
      this.traces = traces;
      this.hasSeveralVersions = hasSeveralVersions;
    }

    Turn restore(KeyedTurn fragment) {
      Turn stored = fragment.turn();
      if (stored.steps().stream()
          .allMatch(step -> step.input().isNull() && step.output().isNull())) {
        return stored;
      }
      Optional<HeldTrace> trace = hold(traceOf(fragment));
      Map<Identity, Integer> seen = new HashMap<>();
      List<Step> steps = new ArrayList<>();
      for (Step step : stored.steps()) {
        Identity identity = Identity.of(step, fragment.key().position());
        List<Step> alike = trace.map(all -> all.steps.get(identity)).orElse(List.of());
        int index = seen.merge(identity, 1, Integer::sum) - 1;
        steps.add(
            index < alike.size()
                ? step.withValues(alike.get(index).input(), alike.get(index).output())
                : step.withValues(NullNode.getInstance(), NullNode.getInstance()));
      }
      return trace.isPresent() ? stored.withSteps(steps) : stored.withSteps(steps).flagged(GONE);
    }

    /** The context of the turn that is joined from these fragments. */
    TurnContext context(List<KeyedTurn> fragments) {
      Map<String, StepContext> steps = new HashMap<>();
      String version = null;
      String cause = null;
      for (KeyedTurn fragment : fragments) {
        TraceRow trace = traceOf(fragment);
        Turn turn = fragment.turn();
        TraceContext context =
            trace.expired() || (turn.steps().isEmpty() && !turn.failed())
                ? TraceContext.NONE
                : hold(trace).map(HeldTrace::context).orElse(TraceContext.NONE);
        for (Step step : turn.steps()) {
          String spanId = step.spanId();
          if (spanId != null) {
            steps.put(spanId, context.steps().getOrDefault(spanId, StepContext.NONE));
          }
        }
        version = version != null ? version : trace.labels().get(Label.AGENT_VERSION);
        cause = context.cause();
      }
      return new TurnContext(hasSeveralVersions ? version : null, steps, cause);
    }

    private TraceRow traceOf(KeyedTurn fragment) {
      return requireNonNull(traces.get(fragment.key().traceId()));
    }

    private Optional<HeldTrace> hold(TraceRow trace) {
      if (!heldId.equals(trace.traceId())) {
        held = Optional.empty();
        held = read(trace);
        heldId = trace.traceId();
      }
      return held;
    }
  }

  /** Empty when the payloads were erased or have expired since the row was read. */
  private Optional<HeldTrace> read(TraceRow trace) {
    places.acquireUninterruptibly();
    try {
      TraceContents contents = traceCache.get(trace.traceId(), trace.payloads(), content::payload);
      Map<Identity, List<Step>> steps = new HashMap<>();
      for (int turn = 0; turn < contents.turns().size(); turn++) {
        for (Step step : contents.turns().get(turn).steps()) {
          steps.computeIfAbsent(Identity.of(step, turn), absent -> new ArrayList<>()).add(step);
        }
      }
      return Optional.of(new HeldTrace(steps, contents.context()));
    } catch (NoSuchElementException gone) {
      return Optional.empty();
    } finally {
      places.release();
    }
  }
}
