package dev.turnbook.query.figures.compare;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import dev.turnbook.query.figures.analytics.Figures;
import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.sums.ScoreSums;
import dev.turnbook.query.figures.sums.Sums;
import dev.turnbook.query.figures.tally.ChatFacts;
import dev.turnbook.query.figures.tally.Tally;
import dev.turnbook.query.price.Prices;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Adds up both groups, chat by chat. Its memory does not grow with the number of chats. */
final class ComparisonTally {

  private static final int MAX_SCORES = 100;

  private final Map<Measure, SamplePair> samples = new LinkedHashMap<>();
  private final Map<String, Measure> scores = new TreeMap<>();
  private final Sums sumsOfA = Sums.empty();
  private final Sums sumsOfB = Sums.empty();
  private final List<Measure> fixed;
  private final Side a;
  private final Side b;
  private final boolean withCalls;
  private boolean truncated;

  ComparisonTally(Side a, Side b) {
    this.a = a;
    this.b = b;
    withCalls = EnumSet.of(Dimension.MODEL, Dimension.TOOL).contains(a.grouping().dimension());
    fixed =
        Stream.of(
                Measure.FAILURE_RATE,
                Measure.TOOL_FAILURE_RATE,
                Measure.CALL_FAILURE_RATE,
                Measure.LATENCY,
                Measure.TOKENS,
                Measure.COST,
                Measure.TURNS)
            .filter(measure -> withCalls || !measure.equals(Measure.CALL_FAILURE_RATE))
            .toList();
    fixed.forEach(measure -> samples.put(measure, new SamplePair()));
  }

  void add(ChatFacts chat) {
    Sums inA = a.sumsOf(chat);
    Sums inB = b.sumsOf(chat);
    if (inA.isEmpty() && inB.isEmpty()) {
      return;
    }
    sumsOfA.addAll(inA);
    sumsOfB.addAll(inB);
    inA.scores().forEach(this::noteScore);
    inB.scores().forEach(this::noteScore);
    samples.forEach(
        (measure, pair) -> pair.add(measure.ratio().apply(inA), measure.ratio().apply(inB)));
  }

  Comparison result() {
    Comparison.Group groupA = group(a, sumsOfA);
    Comparison.Group groupB = group(b, sumsOfB);
    Map<String, Difference> differences = new LinkedHashMap<>();
    for (Measure measure : Iterables.concat(fixed, scores.values())) {
      differences.put(
          measure.name(),
          Difference.of(measure, requireNonNull(samples.get(measure)), groupA, groupB));
    }
    return new Comparison(groupA, groupB, differences, truncated);
  }

  private void noteScore(String name, ScoreSums sums) {
    if (sums.valued() == 0 || scores.containsKey(name)) {
      return;
    }
    if (scores.size() == MAX_SCORES) {
      truncated = true;
      return;
    }
    Measure measure = Measure.ofScore(name);
    scores.put(name, measure);
    samples.put(measure, new SamplePair());
  }

  /** The chats' facts came with their costs, so no prices are needed. */
  private Comparison.Group group(Side side, Sums sums) {
    return new Comparison.Group(
        Strings.emptyToNull(side.name()),
        Figures.of(new Tally.Group(side.key(), 0, sums), Prices.NONE, withCalls));
  }
}
