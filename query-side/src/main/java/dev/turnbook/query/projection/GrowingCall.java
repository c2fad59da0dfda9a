package dev.turnbook.query.projection;

import dev.turnbook.query.model.ChatEditor;
import dev.turnbook.query.model.TraceRow;
import dev.turnbook.query.model.TurnKey;
import dev.turnbook.query.model.TurnOutline;
import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.turn.OpenCall;
import dev.turnbook.reader.turn.Usage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds spans to the rows of a long call, touching only its open turns. Its trace row is kept in
 * pieces, of which only the last is ever replaced. That one is numbered by the conversation's
 * version, so finding it stored proves that this is up to date.
 */
final class GrowingCall {
  private static final int OUTLINE_BYTES = 500;

  private final OpenCall call = new OpenCall();
  private final CallSummary summary = new CallSummary();
  private final Set<Long> settledPassages = new HashSet<>();
  private final String conversation;
  private List<ReadTrace.ReadTurn> openTurns = List.of();
  private int settledTurns;
  private TraceRow lastPiece;
  private long lastNumber;

  /**
   * The end of the trace's row, before and after.
   *
   * @param firstTurn the place of their first turn in the whole trace
   */
  record Change(TraceRow before, TraceRow after, int firstTurn) {}

  private GrowingCall(String conversation, TraceRow row) {
    this.conversation = conversation;
    this.lastPiece = row;
  }

  /** Takes a trace that was just saved whole. Null unless it can grow this way. */
  static @Nullable GrowingCall of(
      String conversation, TraceRow row, List<ReceivedSpan> spans, List<ReadTrace.ReadTurn> turns) {
    GrowingCall growing = new GrowingCall(conversation, row);
    OpenCall.Stretch stretch = growing.call.add(spans);
    if (stretch == null || stretch.turns().size() != turns.size()) {
      return null;
    }
    growing.settle(stretch, turns);
    return growing;
  }

  /** Null means that no row was changed, and that this is of no more use. */
  @Nullable Change add(
      List<Long> payloads,
      List<ReceivedSpan> spans,
      long version,
      ChatEditor rows,
      @Nullable SearchUpdates search) {
    OpenCall.Stretch stretch = call.add(spans);
    TraceRow before = lastPiece;
    if (stretch == null
        || !summary.labels(stretch).equals(before.labels())
        || !rows.removeTracePiece(conversation, lastNumber, before)) {
      return null;
    }
    List<ReadTrace.ReadTurn> turns = stretch.turns().stream().map(ReadTrace.ReadTurn::of).toList();
    replaceTurns(turns, rows);
    if (search != null) {
      search.replaceTurns(
          before.traceId(), outlines(searchedAlone(openTurns)), searchedAlone(turns));
    }
    List<TurnOutline> outlines =
        new ArrayList<>(before.turns().subList(0, before.turns().size() - openTurns.size()));
    int firstTurn = settledTurns - outlines.size();
    outlines.addAll(outlines(turns));
    TraceRow after =
        piece(
            Stream.concat(before.payloads().stream(), payloads.stream()).toList(),
            before.spans() + LogEvents.countSpans(spans),
            outlines,
            before.labels(),
            summary.framework(stretch));
    settle(stretch, turns);
    save(after, version, rows);
    return new Change(before, after, firstTurn);
  }

  /** Roughly what this takes in memory. */
  long bytes() {
    return call.bytes()
        + summary.bytes()
        + 64L * (settledPassages.size() + lastPiece.payloads().size())
        + (long) OUTLINE_BYTES * lastPiece.turns().size()
        + openTurns.stream().mapToLong(ReadTrace.ReadTurn::bytes).sum();
  }

  private void replaceTurns(List<ReadTrace.ReadTurn> turns, ChatEditor rows) {
    for (int i = 0; i < Math.max(turns.size(), openTurns.size()); i++) {
      ReadTrace.ReadTurn old = i < openTurns.size() ? openTurns.get(i) : null;
      ReadTrace.ReadTurn now = i < turns.size() ? turns.get(i) : null;
      if (old != null && now != null && Arrays.equals(old.stored(), now.stored())) {
        continue;
      }
      if (old != null) {
        rows.removeTurn(conversation, key(old, i));
      }
      if (now != null) {
        rows.addTurn(conversation, key(now, i), now.stored());
      }
    }
  }

  private TurnKey key(ReadTrace.ReadTurn turn, int amongOpen) {
    return TurnKey.of(turn.outline().startedAt(), lastPiece.traceId(), settledTurns + amongOpen);
  }

  /** Turns with the same text share a passage, which a settled one keeps in the index. */
  private List<ReadTrace.ReadTurn> searchedAlone(List<ReadTrace.ReadTurn> turns) {
    return turns.stream()
        .filter(turn -> !settledPassages.contains(turn.outline().passage()))
        .toList();
  }

  private void settle(OpenCall.Stretch stretch, List<ReadTrace.ReadTurn> turns) {
    turns
        .subList(0, stretch.settledTurns())
        .forEach(turn -> settledPassages.add(turn.outline().passage()));
    openTurns = List.copyOf(turns.subList(stretch.settledTurns(), turns.size()));
    settledTurns += stretch.settledTurns();
    summary.settle(stretch);
  }

  private void save(TraceRow end, long version, ChatEditor rows) {
    int settled = end.turns().size() - openTurns.size();
    lastPiece = end;
    if (settled > 0) {
      rows.addTracePiece(
          conversation,
          2 * version,
          piece(end.payloads(), end.spans(), end.turns().subList(0, settled), Map.of(), null));
      lastPiece = piece(List.of(), 0, outlines(openTurns), end.labels(), end.framework());
    }
    lastNumber = 2 * version + 1;
    rows.addTracePiece(conversation, lastNumber, lastPiece);
  }

  private TraceRow piece(
      List<Long> payloads,
      int spans,
      List<TurnOutline> turns,
      Map<Label, String> labels,
      @Nullable String framework) {
    Usage usage = turns.stream().map(turn -> turn.facts().usage()).reduce(Usage.NONE, Usage::plus);
    return new TraceRow(
        lastPiece.traceId(), payloads, false, spans, usage, labels, framework, turns);
  }

  private static List<TurnOutline> outlines(List<ReadTrace.ReadTurn> turns) {
    return turns.stream().map(ReadTrace.ReadTurn::outline).toList();
  }
}
