package dev.turnbook.query.figures.analytics;

import dev.turnbook.query.readmodel.TurnFacts;
import dev.turnbook.reader.turn.Usage;
import java.time.Duration;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Adds turns up in memory that does not grow with their number. */
final class FigureCounter {
  private static final int SIGNIFICANT_DIGITS = 2;

  private final Histogram turnMillis = new Histogram(SIGNIFICANT_DIGITS);
  private final Histogram callMillis = new Histogram(SIGNIFICANT_DIGITS);
  private String lastConversation = "";

  private Usage usage = Usage.NONE;
  private long conversations;
  private long turns;
  private long failed;
  private long unread;
  private long expired;
  private long failedCalls;

  /** A conversation counts once however often it is added in a row. */
  void addConversation(String id) {
    conversations += id.equals(lastConversation) ? 0 : 1;
    lastConversation = id;
  }

  void addBackground(Usage used) {
    usage = usage.plus(used);
  }

  void addTurn(CountedTurn turn, Usage used, List<TurnFacts.Call> calls) {
    turns++;
    failed += turn.failed() ? 1 : 0;
    unread += turn.unread() ? 1 : 0;
    expired += turn.expired() ? 1 : 0;
    usage = usage.plus(used);
    Duration duration = turn.duration();
    if (duration.compareTo(Duration.ZERO) > 0) {
      turnMillis.recordValue(duration.toMillis());
    }
    for (TurnFacts.Call call : calls) {
      Long millis = call.millis();
      // A call without a span can show in several traces of its turn.
      if (millis != null) {
        callMillis.recordValue(Math.max(0, millis));
        failedCalls += call.failed() ? 1 : 0;
      }
    }
  }

  Figures figures(boolean withCalls) {
    long calls = callMillis.getTotalCount();
    return new Figures(
        conversations,
        turns,
        failed,
        rate(failed, turns),
        unread,
        rate(unread, turns - expired),
        expired,
        latency(turnMillis),
        usage,
        withCalls
            ? new Figures.Calls(calls, failedCalls, rate(failedCalls, calls), latency(callMillis))
            : null);
  }

  private static @Nullable Double rate(long some, long all) {
    return all == 0 ? null : (double) some / all;
  }

  private static Figures.@Nullable Latency latency(Histogram millis) {
    return millis.getTotalCount() == 0
        ? null
        : new Figures.Latency(at(millis, 50), at(millis, 90), at(millis, 95), at(millis, 99));
  }

  private static long at(Histogram millis, int percentile) {
    return millis.lowestEquivalentValue(millis.getValueAtPercentile(percentile));
  }
}
