package dev.turnbook.query.figures.sums;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.query.figures.facts.Series;
import dev.turnbook.query.price.ChargeSums;
import dev.turnbook.reader.turn.Charge;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The facts of one series in some period, added up. All of it can be taken away again, which is how
 * late spans, erasure and expiry keep it right. It is changed in place.
 *
 * @param counts by the ordinal of a {@link Count}
 * @param returning the conversations that were in the series before, by the slot of their previous
 *     fact. A conversation counts in a period once: where that slot lies before the period.
 * @param turnMillis durations, {@link #rounded}
 * @param callMillis the same for the calls of the series' model or tool
 */
@SuppressWarnings("EnumOrdinal") // RowFormatTest pins the order.
public record Sums(
    long[] counts,
    Counts returning,
    Counts turnMillis,
    Counts callMillis,
    ChargeSums charges,
    Map<String, ScoreSums> scores) {

  /** The plain counts. Their order is stored. */
  public enum Count {
    /** Those whose first fact in the series is here. */
    NEW_CONVERSATIONS,
    TURNS,
    FAILED_TURNS,
    UNREAD_TURNS,
    EXPIRED_TURNS,
    TOOL_CALLS,
    FAILED_TOOL_CALLS,
    /** The calls of the series' model or tool, or its failures. */
    CALLS,
    FAILED_CALLS
  }

  private static final int COUNTS = Count.values().length;

  public static Sums empty() {
    return new Sums(
        new long[COUNTS],
        new Counts(),
        new Counts(),
        new Counts(),
        new ChargeSums(),
        new TreeMap<>());
  }

  public long get(Count count) {
    return counts[count.ordinal()];
  }

  public void add(Count count, long more) {
    counts[count.ordinal()] += more;
  }

  /** The distinct conversations, where these are the sums of a period that begins at a slot. */
  public long conversationsSince(long slot) {
    return get(Count.NEW_CONVERSATIONS) + returning.totalBelow(slot);
  }

  /** Adds what a fact gives to a series, but for its conversation. A sign of -1 takes it away. */
  public void add(Fact fact, Series series, int sign) {
    Dimension dimension = series.dimension();
    if (dimension.countsFailures()) {
      FailureCause cause = FailureCause.ofKey(series.key());
      add(
          Count.CALLS,
          sign * fact.failures().stream().filter(failure -> cause.covers(failure.cause())).count());
      return;
    }
    if (fact.kind() == Fact.Kind.TURN) {
      addTurn(fact, sign);
    }
    for (Fact.Call call : fact.toolCalls()) {
      add(Count.TOOL_CALLS, sign);
      add(Count.FAILED_TOOL_CALLS, call.failed() ? sign : 0);
    }
    if (dimension == Dimension.MODEL || dimension == Dimension.TOOL) {
      addCalls(
          dimension == Dimension.MODEL ? fact.modelCalls() : fact.toolCalls(), series.key(), sign);
    }
    for (Charge charge : fact.charges()) {
      if (dimension != Dimension.MODEL || GroupKeys.of(charge.model()).equals(series.key())) {
        charges.add(charge, fact.atMillis(), sign);
      }
    }
    fact.scores()
        .forEach(score -> scores.merge(score.name(), ScoreSums.of(score, sign), ScoreSums::plus));
  }

  public void addAll(Sums other) {
    for (int i = 0; i < COUNTS; i++) {
      counts[i] += other.counts[i];
    }
    returning.addAll(other.returning);
    turnMillis.addAll(other.turnMillis);
    callMillis.addAll(other.callMillis);
    charges.addAll(other.charges);
    other.scores.forEach((name, sums) -> scores.merge(name, sums, ScoreSums::plus));
  }

  @JsonIgnore
  public boolean isEmpty() {
    return Arrays.stream(counts).allMatch(count -> count == 0)
        && returning.isEmpty()
        && turnMillis.isEmpty()
        && callMillis.isEmpty()
        && charges.isEmpty()
        && scores.isEmpty();
  }

  /** A round number within 1% of a duration, so that many durations share a count. */
  static long rounded(long millis) {
    long unit = 1;
    while (millis / unit >= 500) {
      unit *= 10;
    }
    long step = unit * (millis / unit < 100 ? 1 : millis / unit < 250 ? 2 : 5);
    return (millis + step / 2) / step * step;
  }

  private void addTurn(Fact turn, int sign) {
    add(Count.TURNS, sign);
    add(Count.FAILED_TURNS, turn.failed() ? sign : 0);
    add(Count.UNREAD_TURNS, turn.unread() ? sign : 0);
    add(Count.EXPIRED_TURNS, turn.expired() ? sign : 0);
    addDuration(turnMillis, turn.millis(), sign);
  }

  private void addCalls(List<Fact.Call> calls, String name, int sign) {
    for (Fact.Call call : calls) {
      if (call.name().equals(name)) {
        add(Count.CALLS, sign);
        add(Count.FAILED_CALLS, call.failed() ? sign : 0);
        addDuration(callMillis, call.millis(), sign);
      }
    }
  }

  private static void addDuration(Counts durations, @Nullable Long millis, int sign) {
    if (millis != null) {
      durations.add(rounded(millis), sign);
    }
  }
}
