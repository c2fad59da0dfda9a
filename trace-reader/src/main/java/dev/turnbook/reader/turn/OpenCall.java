package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNull;

import dev.turnbook.reader.dialect.Observation;
import dev.turnbook.reader.dialect.Voicing;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.score.Evaluation;
import dev.turnbook.reader.span.Editions;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a long call as it grows, at a cost that does not depend on its length. All but its last
 * turns are <i>settled</i>: their spans are let go, and only what later turns depend on is kept.
 * Turns are exactly those of {@link Turns#read}, because spans are refused wherever they could
 * change a settled turn, or a rule of {@link CallReader} would look at the whole call.
 *
 * <p>A <i>branch</i> is a child of the root or a span whose parent is missing, with all below it.
 * Branches settle whole, in order.
 */
public final class OpenCall {
  /** Below this, reading a trace whole costs little. */
  public static final int MIN_SPANS = 32;

  /** Children arrive before their turn's span, and a caller may interrupt it. */
  private static final int OPEN_TURNS = 3;

  private static final int CUTS_TRIED = 4;
  private static final int ID_BYTES = 100;

  private final Set<String> settledIds = new HashSet<>();
  private final Set<String> missingParents = new HashSet<>();
  private List<ReceivedSpan> open = List.of();
  private @Nullable Edge edge;
  private boolean settledWords;

  /**
   * The part of the call that was open, with the new spans. Both lists of spans include the root.
   *
   * @param settledTurns how many of these turns are now settled, and so in no later stretch
   * @param hasWords speaks of the whole call
   */
  public record Stretch(
      List<ReceivedSpan> spans,
      List<Turn> turns,
      List<ReceivedSpan> settledSpans,
      int settledTurns,
      boolean hasWords) {}

  /** Where the settled turns end. */
  private record Edge(
      CallCutter.State cutter,
      ReceivedSpan latestBranch,
      long highestPosition,
      Instant lastStart,
      boolean transcribed) {}

  /**
   * Takes all the distinct spans so far at first, and then new ones. Null means that the trace must
   * be read whole, and that this is of no more use.
   */
  public @Nullable Stretch add(List<ReceivedSpan> arrived) {
    if (!admit(arrived)) {
      return null;
    }
    List<ReceivedSpan> spans = LogEvents.joined(open);
    if (spans.isEmpty() || Evaluation.anyIn(spans)) {
      return null;
    }
    Trace trace = Trace.of(spans);
    List<Work> marks = CallCutter.marks(trace);
    if (marks.isEmpty() || trace.isRootless()) {
      return null;
    }
    Branches branches = Branches.of(trace);
    List<Voicing> voicings = SpokenTurn.voicings(trace.topDown());
    boolean heard = voicings.stream().anyMatch(span -> span.cue() == Voicing.Cue.HEARD);
    if (branches == null
        || voicings.stream().anyMatch(Voicing::isTyped)
        || (edge != null && !follows(edge, branches, marks.get(0), heard))) {
      return null;
    }
    boolean transcribed = edge == null ? heard : edge.transcribed;
    List<CallCutter.Cut> cuts =
        CallCutter.cuts(marks, edge == null ? CallCutter.State.START : edge.cutter);
    List<Trace> parts = branches.slices(cuts);
    List<Turn> turns = read(parts, transcribed);
    // Asking a span for a value may flag it, so this comes after reading, as in CallReader.
    if (speaksOfWholeCall(trace, parts)) {
      return null;
    }
    boolean hasWords = settledWords || turns.stream().anyMatch(Turn::hasWords);
    int most = turns.size() - OPEN_TURNS;
    for (int count = most; count > Math.max(0, most - CUTS_TRIED); count--) {
      CallCutter.Cut cut = cuts.get(count - 1);
      List<Turn> settled = turns.subList(0, count);
      if (branches.partAt(cut.position())
          && (edge != null || transcribed || settled.stream().anyMatch(CallReader::endsGreeting))) {
        return new Stretch(
            spans, turns, settle(trace, branches, cut, settled, transcribed), count, hasWords);
      }
    }
    return edge == null ? null : new Stretch(spans, turns, List.of(), 0, hasWords);
  }

  /** Roughly what this takes in memory. */
  public long bytes() {
    return (long) ID_BYTES * (settledIds.size() + missingParents.size())
        + Spans.bytesInMemory(open);
  }

  private boolean admit(List<ReceivedSpan> arrived) {
    Set<String> ids =
        open.stream().map(ReceivedSpan::id).collect(Collectors.toCollection(HashSet::new));
    for (ReceivedSpan span : arrived) {
      if (!Editions.standsAlone(span)
          || !ids.add(span.id())
          || settledIds.contains(span.id())
          || missingParents.contains(span.id())
          || settledIds.contains(span.parentId())
          || (edge != null && span.parentId() == null)) {
        return false;
      }
    }
    open = Stream.concat(open.stream(), arrived.stream()).toList();
    return true;
  }

  /** Whether the open spans still begin a turn, just where the settled ones end. */
  private static boolean follows(Edge edge, Branches branches, Work firstMark, boolean heard) {
    return (edge.transcribed || !heard)
        && branches.comeAfter(edge.latestBranch, edge.highestPosition)
        && branches.firstHolds(firstMark)
        && edge.cutter.opensAt(firstMark);
  }

  private List<Turn> read(List<Trace> parts, boolean transcribed) {
    var manner = new SpokenTurn.Manner(false, transcribed);
    List<Turn> turns =
        new ArrayList<>(parts.stream().map(part -> SpokenTurn.read(part, manner)).toList());
    if (edge == null && !transcribed) {
      CallReader.dropGreetingPrompt(turns, parts.get(0));
    }
    if (edge != null && turns.get(0).startedAt().isBefore(edge.lastStart)) {
      turns.set(0, turns.get(0).placed(edge.lastStart, turns.get(0).usage()));
    }
    CallReader.keepOrder(turns);
    return turns;
  }

  /** Whether a span has something that goes to the first or last turn, or replaces them all. */
  private static boolean speaksOfWholeCall(Trace trace, List<Trace> parts) {
    Set<Observation> inTurns = new HashSet<>();
    parts.forEach(part -> part.topDown().forEach(work -> inTurns.add(work.seen())));
    for (Work work : trace.topDown()) {
      Voicing voicing = work.seen().voicing();
      if (voicing.callCost() != null
          || !voicing.transcript().isEmpty()
          || (!inTurns.contains(work.seen()) && !isBareFrame(work))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isBareFrame(Work work) {
    Observation seen = work.seen();
    boolean bare =
        Usage.of(seen).equals(Usage.NONE)
            && seen.error() == null
            && seen.voicing().recordings().isEmpty();
    Set<String> flags = new HashSet<>();
    TurnReader.addFlags(work, flags);
    return bare && flags.isEmpty();
  }

  /** Returns the spans before the cut. */
  private List<ReceivedSpan> settle(
      Trace trace, Branches branches, CallCutter.Cut cut, List<Turn> turns, boolean transcribed) {
    List<ReceivedSpan> spans =
        trace.topDown().subList(0, cut.position()).stream().map(Work::span).toList();
    spans.stream()
        .filter(span -> span.parentId() != null)
        .forEach(span -> settledIds.add(span.id()));
    open.stream()
        .filter(span -> LogEvents.isCarrier(span) && settledIds.contains(span.parentId()))
        .forEach(carrier -> settledIds.add(carrier.id()));
    open = open.stream().filter(span -> !settledIds.contains(span.id())).toList();
    List<Work> settled = branches.before(cut.position());
    settled.forEach(branch -> missingParents.add(requireNonNull(branch.span().parentId())));
    settledWords |= turns.stream().anyMatch(Turn::hasWords);
    edge =
        new Edge(
            cut.before(),
            Branches.latest(settled),
            Math.max(
                Branches.highestPosition(settled),
                edge == null ? Long.MIN_VALUE : edge.highestPosition),
            turns.get(turns.size() - 1).startedAt(),
            transcribed);
    return spans;
  }
}
