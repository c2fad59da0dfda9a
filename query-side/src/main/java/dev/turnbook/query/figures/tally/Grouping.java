package dev.turnbook.query.figures.tally;

import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.TimeSlots;
import dev.turnbook.query.figures.sums.Resolution;
import dev.turnbook.query.parameters.Periods;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.reader.label.Label;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What figures are grouped by. */
public sealed interface Grouping {
  /** Everything in one group. */
  static Grouping none() {
    return new ByDimension(Dimension.TOTAL);
  }

  /** Reads {@code by}, which is {@code day} unless given. */
  static Grouping parse(RawParameters raw) {
    String by = raw.text("by").orElse("day");
    String path = by.replaceFirst("^metadata\\.", "");
    if (!path.equals(by) && !path.isEmpty()) {
      return new ByMetadata(path);
    }
    return switch (by) {
      case "day" -> new ByTime(ChronoUnit.DAYS, Periods.zone(raw));
      case "hour" -> new ByTime(ChronoUnit.HOURS, Periods.zone(raw));
      default ->
          Dimension.named(by)
              .map(ByDimension::new)
              .orElseThrow(
                  () ->
                      RawParameters.refusal(
                          "by",
                          "day, hour, model, tool, framework, topic, %s or metadata.<key>"
                              .formatted(
                                  Stream.of(Label.values())
                                      .map(Label::field)
                                      .collect(Collectors.joining(", "))),
                          by));
    };
  }

  /** The dimension whose series are added up. */
  default Dimension dimension() {
    return Dimension.TOTAL;
  }

  /** The series of a dimension. */
  record ByDimension(Dimension dimension) implements Grouping {}

  /** A value in the imported metadata. No sums are stored for these. */
  record ByMetadata(String path) implements Grouping {}

  /** The days or the hours of a time zone. */
  record ByTime(ChronoUnit unit, ZoneId zone) implements Grouping {
    /** Zones had odd offsets before spans existed. */
    private static final Instant MODERN = Instant.parse("2000-01-01T00:00:00Z");

    ZonedDateTime startOf(long slot) {
      ZonedDateTime time = Instant.ofEpochMilli(TimeSlots.startMillis(slot)).atZone(zone);
      return unit == ChronoUnit.DAYS
          ? time.toLocalDate().atStartOfDay(zone)
          : time.truncatedTo(unit);
    }

    String keyOf(ZonedDateTime start) {
      return (unit == ChronoUnit.DAYS
              ? DateTimeFormatter.ISO_LOCAL_DATE
              : DateTimeFormatter.ISO_OFFSET_DATE_TIME)
          .format(start);
    }

    /** The longest stored sums that never reach over two groups. */
    Resolution coarsest() {
      if (unit == ChronoUnit.DAYS && zone.normalized().equals(ZoneOffset.UTC)) {
        return Resolution.DAY;
      }
      ZoneRules rules = zone.getRules();
      boolean wholeHours =
          Stream.of(
                  Stream.of(rules.getOffset(MODERN)),
                  rules.getTransitions().stream()
                      .filter(change -> change.getInstant().isAfter(MODERN))
                      .map(ZoneOffsetTransition::getOffsetAfter),
                  rules.getTransitionRules().stream().map(rule -> rule.getOffsetAfter()))
              .flatMap(offsets -> offsets)
              .allMatch(offset -> offset.getTotalSeconds() % 3600 == 0);
      return wholeHours ? Resolution.HOUR : Resolution.QUARTER_HOUR;
    }
  }
}
