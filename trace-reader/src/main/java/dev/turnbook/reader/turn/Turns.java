package dev.turnbook.reader.turn;

import dev.turnbook.reader.score.Evaluators;
import dev.turnbook.reader.shape.ParsedValues;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.score.Score;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entry point for reading turns from spans. */
public final class Turns {
  private static final TraceReader.Reading NO_TURNS =
      new TraceReader.Reading(List.of(), TraceContext.NONE);

  private Turns() {}

  /**
   * The turns in one chat's distinct spans of one trace, with start times that never go back. Empty
   * only if all the spans are an evaluator's or {@link BackgroundWork}. The order of the spans
   * plays no part, and no span makes this throw.
   */
  public static List<Turn> read(List<ReceivedSpan> spans) {
    return read(spans, new ParsedValues()).turns();
  }

  static TraceReader.Reading read(List<ReceivedSpan> spans, ParsedValues values) {
    List<ReceivedSpan> own = Evaluators.without(spans);
    if (own.isEmpty()) {
      return NO_TURNS;
    }
    ObservedTrace trace = ObservedTrace.of(own, values);
    List<Turn> turns = TurnReader.read(trace);
    return turns.stream().noneMatch(Turn::hasWords) && BackgroundWork.spanOf(trace) != null
        ? NO_TURNS
        : new TraceReader.Reading(turns, TraceContext.of(trace, turns));
  }

  /** The background work in spans that gave no turn, if they are any. */
  static @Nullable BackgroundWork background(List<ReceivedSpan> spans, ParsedValues values) {
    List<ReceivedSpan> own = Evaluators.without(spans);
    return own.isEmpty() ? null : BackgroundWork.of(ObservedTrace.of(own, values));
  }

  /** The scores in the spans, given the turns that were read from them. */
  public static List<Score> scores(List<ReceivedSpan> spans, List<Turn> turns) {
    return TraceScores.read(spans, turns);
  }

  /**
   * Joins the fragments of one turn, as grouped by {@link TurnLink#group}. The turn has the first
   * user message, the last reply, the last fragment's error, and the sum of their usage.
   */
  public static Turn join(List<Turn> fragments) {
    return fragments.size() == 1 ? fragments.get(0) : TurnJoiner.join(fragments);
  }

  /** Whole turns in time order, from the fragments that single traces gave. */
  public static List<Turn> joined(List<Turn> fragments) {
    List<Turn> inTimeOrder =
        fragments.stream().sorted(Comparator.comparing(Turn::startedAt)).toList();
    return TurnLink.group(inTimeOrder, Turn::link).stream().map(Turns::join).toList();
  }

  /** A turn as messages in the import format, tool calls included. */
  public static List<Message> messages(Turn turn) {
    return TurnMessages.of(turn);
  }
}
