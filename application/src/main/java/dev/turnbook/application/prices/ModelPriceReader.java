package dev.turnbook.application.prices;

import dev.turnbook.shared.failure.Refusal;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads a model's {@code prices}: one set of rates, or an array of sets with their constraints. */
enum ModelPriceReader {
  /** A published list also prices what traces do not report, such as web searches. */
  SKIPPING_OTHER_UNITS,
  REFUSING_OTHER_UNITS;

  private static final BigDecimal MAX_PRICE = BigDecimal.valueOf(1_000_000_000);
  private static final int MAX_DECIMALS = 40;
  private static final int MAX_PERIODS = 100;
  private static final List<String> KEYS =
      Stream.of(PriceUnit.values()).map(PriceUnit::key).toList();

  ModelPrice read(String name, JsonField prices) {
    if (!prices.value().isArray()) {
      return new ModelPrice(name, List.of(new ModelPrice.Period(Validity.ALWAYS, tariff(prices))));
    }
    if (prices.value().isEmpty() || prices.value().size() > MAX_PERIODS) {
      throw prices.mustBe("an object, or an array of 1 to %d items".formatted(MAX_PERIODS));
    }
    return new ModelPrice(
        name,
        prices.items().stream()
            .map(
                item ->
                    new ModelPrice.Period(
                        validity(item.get("constraint")), tariff(item.get("prices"))))
            .toList());
  }

  private Tariff tariff(JsonField prices) {
    Map<PriceUnit, Rate> rates = new EnumMap<>(PriceUnit.class);
    for (PriceUnit unit : PriceUnit.values()) {
      JsonField price = prices.get(unit.key());
      if (price.isPresent()) {
        rates.put(unit, rate(unit, price));
      }
    }
    if (this == REFUSING_OTHER_UNITS) {
      for (String key : prices.value().propertyNames()) {
        if (!KEYS.contains(key)) {
          throw Refusal.invalid(
              "%s takes %s, not %s"
                  .formatted(prices.path(), String.join(", ", KEYS), Refusal.quote(key)));
        }
      }
      if (rates.isEmpty()) {
        throw Refusal.invalid(prices.path() + " must hold at least one price");
      }
    }
    return new Tariff(rates);
  }

  private static Rate rate(PriceUnit unit, JsonField price) {
    if (!price.value().isObject()) {
      return new Rate(unit.priceOfOne(dollars(price)), Collections.emptyNavigableMap());
    }
    NavigableMap<Long, BigDecimal> tiers = new TreeMap<>();
    for (JsonField tier : price.get("tiers").items()) {
      JsonField start = tier.get("start");
      if (!start.value().isInt() || start.value().intValue() < 0) {
        throw start.mustBe("a whole number of tokens");
      }
      tiers.put(start.value().longValue(), unit.priceOfOne(dollars(tier.get("price"))));
    }
    return new Rate(unit.priceOfOne(dollars(price.get("base"))), tiers);
  }

  private static BigDecimal dollars(JsonField price) {
    BigDecimal dollars = price.value().isNumber() ? price.value().decimalValue() : null;
    if (dollars == null
        || dollars.signum() < 0
        || Math.abs((long) dollars.scale()) > MAX_DECIMALS
        || dollars.compareTo(MAX_PRICE) > 0) {
      throw price.mustBe("a number of US dollars from 0 to a billion, such as 2.5");
    }
    return dollars;
  }

  private static Validity validity(JsonField constraint) {
    if (!constraint.isPresent()) {
      return Validity.ALWAYS;
    }
    JsonField date = constraint.get("start_date");
    JsonField start = constraint.get("start_time");
    if (date.isPresent() == start.isPresent()) {
      throw constraint.mustBe("an object with either start_date, or start_time and end_time");
    }
    if (start.isPresent()) {
      return new Validity.Daily(time(start), time(constraint.get("end_time")));
    }
    try {
      return new Validity.Since(
          LocalDate.parse(date.text()).atStartOfDay(ZoneOffset.UTC).toInstant());
    } catch (DateTimeException e) {
      throw date.mustBe("a date such as 2026-03-13");
    }
  }

  private static LocalTime time(JsonField time) {
    try {
      return OffsetTime.parse(time.text()).withOffsetSameInstant(ZoneOffset.UTC).toLocalTime();
    } catch (DateTimeException e) {
      throw time.mustBe("a time with its offset, such as 16:30:00Z");
    }
  }
}
