package dev.turnbook.query.price;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.turnbook.reader.turn.Charge;
import dev.turnbook.reader.turn.Usage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Charges added up so that they can be priced later. Calls share a line only if they have the same
 * model, UTC day, units and long-context tier.
 */
public final class ChargeSums {
  /** The input sizes past which providers raise their prices. */
  public static final List<Long> TIER_STARTS =
      List.of(32_000L, 128_000L, 200_000L, 256_000L, 272_000L, 512_000L, 1_000_000L);

  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
  private static final int UNIT_BITS = 5;
  private static final Key PAID = new Key("", 0, -1);
  private static final Comparator<Key> ORDER =
      Comparator.comparingLong(Key::day).thenComparingInt(Key::shape).thenComparing(Key::model);

  private final Map<Key, Charge> sums = new TreeMap<>(ORDER);

  /**
   * The sum of the charges that are priced alike.
   *
   * @param day since 1970
   * @param shape their tier, a bit for each unit that they report, and one for reasoning that is
   *     counted apart
   */
  public record Line(long day, int shape, Charge sum) {}

  private record Key(String model, long day, int shape) {}

  public ChargeSums() {}

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public ChargeSums(List<Line> lines) {
    lines.forEach(line -> sums.put(new Key(modelOf(line.sum), line.day, line.shape), line.sum));
  }

  @JsonValue
  public List<Line> lines() {
    List<Line> lines = new ArrayList<>();
    sums.forEach((key, sum) -> lines.add(new Line(key.day, key.shape, sum)));
    return lines;
  }

  /** A sign of -1 takes the charge away. */
  public void add(Charge charge, long atMillis, int sign) {
    Key key =
        charge.paid()
            ? PAID
            : new Key(modelOf(charge), Math.floorDiv(atMillis, DAY_MILLIS), shapeOf(charge));
    add(key, charge, sign);
  }

  public void addAll(ChargeSums other) {
    other.sums.forEach((key, sum) -> add(key, sum, 1));
  }

  public boolean isEmpty() {
    return sums.isEmpty();
  }

  /** False where the calls must be priced one by one. */
  public boolean canBePricedBy(Prices prices) {
    return sums.keySet().stream().map(Key::model).distinct().allMatch(prices::canPriceSumsOf);
  }

  public PricedUsage pricedBy(Prices prices) {
    PricedUsage total = PricedUsage.NONE;
    for (Line line : lines()) {
      total = total.plus(prices.settle(line.sum, Instant.ofEpochMilli(line.day * DAY_MILLIS)));
    }
    return total;
  }

  private void add(Key key, Charge charge, int sign) {
    Charge none =
        new Charge(key.model.isEmpty() ? null : key.model, 0, Usage.NONE, key.equals(PAID), 0, 0);
    Charge sum = sums.getOrDefault(key, none).plus(charge, sign);
    if (sum.equals(none)) {
      sums.remove(key);
    } else {
      sums.put(key, sum);
    }
  }

  private static String modelOf(Charge charge) {
    return requireNonNullElse(charge.model(), "");
  }

  private static int shapeOf(Charge charge) {
    int tier = 0;
    while (tier < TIER_STARTS.size() && charge.inputTokensPerCall() > TIER_STARTS.get(tier)) {
      tier++;
    }
    return (tier << UNIT_BITS)
        | (charge.usage().inputTokens() > 0 ? 1 : 0)
        | (charge.usage().outputTokens() > 0 ? 2 : 0)
        | (charge.speechMillis() > 0 ? 4 : 0)
        | (charge.characters() > 0 ? 8 : 0)
        | (charge.usage().countsReasoningApart() ? 16 : 0);
  }
}
