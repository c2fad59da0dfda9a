package dev.turnbook.query.projection;

import dev.turnbook.query.model.ChatRows;
import dev.turnbook.query.model.TraceRow;
import dev.turnbook.query.model.TurnOutline;
import dev.turnbook.query.search.Passage;
import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.label.Labels;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.score.Evaluators;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.turn.TraceReader;
import dev.turnbook.reader.turn.TraceTotals;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Turns;
import dev.turnbook.reader.turn.Usage;
import dev.turnbook.shared.score.Score;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a chat's share of one trace gives the read model. */
record ReadTrace(
    int spans,
    Map<Label, String> labels,
    @Nullable String framework,
    List<ReadTurn> turns,
    List<Score> scores) {
  /** What a trace, a turn or a score takes in memory besides its content. */
  private static final int OUTLINE_BYTES = 1000;

  private static final int CALL_BYTES = 200;

  /** A turn as it is stored and indexed. */
  record ReadTurn(TurnOutline outline, Passage passage, byte[] stored) {
    static ReadTurn of(Turn turn) {
      Passage passage = Passage.of(turn);
      return new ReadTurn(TurnOutline.of(turn, passage), passage, ChatRows.stored(turn));
    }

    long bytes() {
      long calls = outline.facts().models().size() + (long) outline.facts().tools().size();
      return OUTLINE_BYTES + CALL_BYTES * calls + stored.length + 2 * passage.length();
    }
  }

  static ReadTrace of(List<ReceivedSpan> distinct, TraceReader reader) {
    return ofEach(List.of(distinct), reader).get(0);
  }

  /** Reads all before it encodes any, which keeps each step's code in the processor's caches. */
  static List<ReadTrace> ofEach(List<List<ReceivedSpan>> traces, TraceReader reader) {
    List<List<ReceivedSpan>> joined = traces.stream().map(LogEvents::joined).toList();
    List<List<Turn>> turns = joined.stream().map(reader::read).toList();
    return IntStream.range(0, traces.size())
        .mapToObj(i -> encode(joined.get(i), turns.get(i)))
        .toList();
  }

  private static ReadTrace encode(List<ReceivedSpan> spans, List<Turn> turns) {
    List<Score> scores = Turns.scores(spans, turns);
    List<ReceivedSpan> own = scores.isEmpty() ? spans : Evaluators.without(spans);
    return turns.isEmpty()
        ? new ReadTrace(spans.size(), Map.of(), null, List.of(), scores)
        : new ReadTrace(
            spans.size(), Labels.of(own), Frameworks.of(own, turns), read(turns), scores);
  }

  static ReadTrace ofExpired(String traceId, TraceTotals totals) {
    return new ReadTrace(totals.spans(), Map.of(), null, read(totals.toTurns(traceId)), List.of());
  }

  TraceRow row(String traceId, List<Long> payloads, boolean expired) {
    List<TurnOutline> outlines = new ArrayList<>(turns.size());
    Usage usage = Usage.NONE;
    for (ReadTurn turn : turns) {
      outlines.add(turn.outline);
      usage = usage.plus(turn.outline.facts().usage());
    }
    return new TraceRow(traceId, payloads, expired, spans, usage, labels, framework, outlines);
  }

  boolean hasWords() {
    for (ReadTurn turn : turns) {
      if (turn.outline.facts().hasWords()) {
        return true;
      }
    }
    return false;
  }

  /** Roughly what this takes in memory. */
  long bytes() {
    long bytes = OUTLINE_BYTES;
    for (ReadTurn turn : turns) {
      bytes += turn.bytes();
    }
    for (Score score : scores) {
      bytes += OUTLINE_BYTES + bytes(score.name()) + bytes(score.label());
      bytes += bytes(score.explanation()) + bytes(score.spanId());
    }
    return bytes;
  }

  private static long bytes(@Nullable String text) {
    return text == null ? 0 : 2L * text.length();
  }

  private static List<ReadTurn> read(List<Turn> turns) {
    List<ReadTurn> read = new ArrayList<>(turns.size());
    for (Turn turn : turns) {
      read.add(ReadTurn.of(turn));
    }
    return read;
  }
}
