package dev.turnbook.quality.signals;

import com.google.common.collect.Iterables;
import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.Surroundings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The agent went round the same calls, or gave the same reply again and again. */
final class Loops {
  private static final int MAX_CYCLE = 4;
  private static final int MIN_ROUNDS = 3;
  private static final int MIN_CALLS = 5;
  private static final int SAME_REPLIES = 3;

  /** "Done." may well be said three times. */
  private static final int MIN_REPLY_CHARS = 15;

  private Loops() {}

  static List<Signal> find(Surroundings at) {
    List<Signal> found = new ArrayList<>();
    List<Exchange.Call> cycle = cycleIn(at.current().calls());
    if (!cycle.isEmpty()) {
      found.add(ofCalls(cycle));
    }
    Exchange.Said reply = replyOf(at.current());
    if (reply != null && completesRun(reply.text(), at)) {
      found.add(
          Signal.of(
              SignalKind.LOOP,
              "",
              List.of(reply.message()),
              "The agent gave the same reply " + SAME_REPLIES + " times in a row."));
    }
    return found;
  }

  /** The longest run of calls that repeats itself often enough; empty if there is none. */
  static List<Exchange.Call> cycleIn(List<Exchange.Call> calls) {
    if (calls.size() < MIN_CALLS) {
      return List.of();
    }
    List<CallKey> keys = calls.stream().map(CallKey::of).toList();
    List<Exchange.Call> longest = List.of();
    for (int period = 1; period <= MAX_CYCLE; period++) {
      int length = period;
      for (int i = period; i < keys.size(); i++) {
        boolean repeats = keys.get(i).isComparable() && keys.get(i).equals(keys.get(i - period));
        length = repeats ? length + 1 : period;
        if (length >= Math.max(MIN_CALLS, MIN_ROUNDS * period) && length > longest.size()) {
          longest = calls.subList(i + 1 - length, i + 1);
        }
      }
    }
    return longest;
  }

  private static Signal ofCalls(List<Exchange.Call> cycle) {
    // In order, so that a cycle is one issue wherever the agent entered it.
    List<String> names = cycle.stream().map(Exchange.Call::name).distinct().sorted().toList();
    Signal signal =
        Signal.of(
            SignalKind.LOOP,
            names.get(0),
            cycle.stream().map(Exchange.Call::message).toList(),
            cycle.size() + " calls of " + String.join(" and ", names) + " went round in a loop.");
    return cycle.stream().anyMatch(Exchange.Call::failed) ? signal.countedElsewhere() : signal;
  }

  /** A longer run is reported once, at the reply that made it long enough. */
  private static boolean completesRun(String reply, Surroundings at) {
    Predicate<Exchange> saysIt =
        earlier -> {
          Exchange.Said its = replyOf(earlier);
          return its != null && its.text().equals(reply);
        };
    return reply.length() >= MIN_REPLY_CHARS
        && at.previous().filter(saysIt).isPresent()
        && at.earlier(SAME_REPLIES).takeWhile(saysIt).count() == SAME_REPLIES - 1;
  }

  private static Exchange.@Nullable Said replyOf(Exchange exchange) {
    return exchange.replied() ? Iterables.getLast(exchange.assistant(), null) : null;
  }
}
