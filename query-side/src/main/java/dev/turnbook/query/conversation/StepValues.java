package dev.turnbook.query.conversation;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.readmodel.KeyedTurn;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.TraceContents;
import dev.turnbook.reader.turn.TraceContentsCache;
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
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.NullNode;

/** Gives stored turns their steps' inputs and outputs back, by reading their traces' payloads. */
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

  /** Takes the rows of the traces that will be asked for. */
  Restorer of(Map<String, TraceRow> traces) {
    return new Restorer(traces);
  }

  /** Restores the turns of one answer, and holds one trace at a time. */
  final class Restorer {
    private final Map<String, TraceRow> traces;
    private String heldTrace = "";
    private Optional<Map<Identity, List<Step>>> heldSteps = Optional.empty();

    private Restorer(Map<String, TraceRow> traces) {
      this.traces = traces;
    }

    Turn restore(KeyedTurn fragment) {
      Turn stored = fragment.turn();
      if (stored.steps().stream()
          .allMatch(step -> step.input().isNull() && step.output().isNull())) {
        return stored;
      }
      if (!heldTrace.equals(fragment.key().traceId())) {
        heldSteps = Optional.empty();
        heldSteps = read(requireNonNull(traces.get(fragment.key().traceId())));
        heldTrace = fragment.key().traceId();
      }
      Map<Identity, Integer> seen = new HashMap<>();
      List<Step> steps = new ArrayList<>();
      for (Step step : stored.steps()) {
        Identity identity = Identity.of(step, fragment.key().position());
        List<Step> alike = heldSteps.map(all -> all.get(identity)).orElse(List.of());
        int index = seen.merge(identity, 1, Integer::sum) - 1;
        steps.add(
            index < alike.size()
                ? step.withValues(alike.get(index).input(), alike.get(index).output())
                : step.withValues(NullNode.getInstance(), NullNode.getInstance()));
      }
      return heldSteps.isPresent()
          ? stored.withSteps(steps)
          : stored.withSteps(steps).flagged(GONE);
    }
  }

  /** Empty when the payloads were erased or have expired since the row was read. */
  private Optional<Map<Identity, List<Step>>> read(TraceRow trace) {
    places.acquireUninterruptibly();
    try {
      TraceContents contents = traceCache.take(trace.traceId(), trace.payloads(), content::payload);
      traceCache.keep(trace.traceId(), trace.payloads(), contents);
      Map<Identity, List<Step>> steps = new HashMap<>();
      for (int turn = 0; turn < contents.turns().size(); turn++) {
        for (Step step : contents.turns().get(turn).steps()) {
          steps.computeIfAbsent(Identity.of(step, turn), absent -> new ArrayList<>()).add(step);
        }
      }
      return Optional.of(steps);
    } catch (NoSuchElementException gone) {
      return Optional.empty();
    } finally {
      places.release();
    }
  }
}
