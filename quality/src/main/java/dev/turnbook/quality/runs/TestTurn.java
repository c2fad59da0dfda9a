package dev.turnbook.quality.runs;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.turnbook.query.conversation.SignalView;
import dev.turnbook.query.conversation.TurnView;
import dev.turnbook.query.conversation.testtrace.TestQueries;
import dev.turnbook.reader.turn.TraceRoot;
import dev.turnbook.shared.score.Evidence;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A message to the agent and its reply, with what the agent's traces show of them.
 *
 * @param number from 1
 */
public record TestTurn(int number, @JsonUnwrapped Exchange exchange, List<Traced> traced) {
  /**
   * A turn of the agent's traces.
   *
   * @param outline without its steps' inputs and outputs
   * @param whole reads those too
   */
  public record Traced(
      @JsonUnwrapped TurnView outline,
      List<SignalView> signals,
      @JsonIgnore TraceRoot root,
      @JsonIgnore Supplier<TurnView> whole) {
    static Traced of(TestQueries.ChatTurn turn) {
      return new Traced(
          turn.outline(), turn.shown().entry().signals(), turn.root(), turn.shown()::view);
    }
  }

  /**
   * Gives each exchange its traced turns, which are in the order of time. An agent may trace a
   * message several times or not at all, so the words decide where the counts do not.
   */
  static List<TestTurn> align(List<Exchange> exchanges, List<Traced> traces) {
    List<TestTurn> turns =
        IntStream.range(0, exchanges.size())
            .mapToObj(i -> new TestTurn(i + 1, exchanges.get(i), new ArrayList<>()))
            .toList();
    if (turns.isEmpty()) {
      return turns;
    }
    boolean oneEach =
        traces.size() == turns.size()
            && IntStream.range(0, turns.size())
                .allMatch(
                    i ->
                        firstShown(traces.get(i), turns, i)
                                .or(() -> firstShown(traces.get(i), turns, 0))
                                .orElse(i)
                            == i);
    int place = 0;
    for (int i = 0; i < traces.size(); i++) {
      place = oneEach ? i : placeOf(traces.get(i), turns, place);
      turns.get(place).traced.add(traces.get(i));
    }
    return turns;
  }

  /** Whether a judge's quote is from this turn. */
  public boolean holds(Evidence quote) {
    return quote.messageIndex() != null
        ? quote.messageIndex() / 2 + 1 == number
        : traced.stream().anyMatch(each -> each.outline.traceIds().get(0).equals(quote.traceId()));
  }

  /** Whether there is nothing more to wait for: the traces have the reply, and their roots. */
  boolean isSettled() {
    return hasTracedReply() && traced.stream().noneMatch(each -> each.root == TraceRoot.MISSING);
  }

  /** Whether no step seems to be missing, once the wait is over. Steps end before the reply. */
  boolean isTracedWhole() {
    return hasTracedReply()
        || (!traced.isEmpty()
            && traced.stream().allMatch(each -> each.root == TraceRoot.AROUND_STEPS));
  }

  boolean hasTracedWords() {
    return traced.stream()
        .anyMatch(each -> each.outline.user() != null || each.outline.assistant() != null);
  }

  private boolean hasTracedReply() {
    return traced.stream().anyMatch(this::wasAnswered);
  }

  private static int placeOf(Traced trace, List<TestTurn> turns, int current) {
    int from = turns.get(current).hasTracedReply() ? current + 1 : current;
    return firstShown(trace, turns, from).orElse(current);
  }

  /**
   * The first turn from an index on that has the trace's message. An agent may wrap that in a
   * prompt of its own, so a message that no turn has leaves it to the reply.
   */
  private static Optional<Integer> firstShown(Traced trace, List<TestTurn> turns, int from) {
    boolean byMessage = turns.stream().anyMatch(turn -> turn.wasAsked(trace));
    return IntStream.range(from, turns.size())
        .filter(i -> byMessage ? turns.get(i).wasAsked(trace) : turns.get(i).wasAnswered(trace))
        .boxed()
        .findFirst();
  }

  private boolean wasAnswered(Traced trace) {
    return trace.outline.assistant() != null
        && exchange.reply() != null
        && Phrases.areAlike(trace.outline.assistant(), exchange.reply());
  }

  private boolean wasAsked(Traced trace) {
    return trace.outline.user() != null
        && Phrases.areAlike(trace.outline.user(), exchange.message());
  }
}
