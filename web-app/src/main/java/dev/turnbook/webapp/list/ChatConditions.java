package dev.turnbook.webapp.list;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.parameters.Periods;
import dev.turnbook.query.readmodel.MessageSource;
import dev.turnbook.webapp.page.DayRange;
import dev.turnbook.webapp.page.PageQuery;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Says in words what the list's filters ask of a whole chat. */
final class ChatConditions {
  private static final DateTimeFormatter DAY =
      DateTimeFormatter.ofPattern("d MMM yyyy", Locale.ENGLISH);

  private ChatConditions() {}

  /** Takes filters that parse. */
  static List<Condition> of(ListFilters filters) {
    PageQuery query = filters.query();
    List<Condition> conditions = new ArrayList<>();
    if (query.has("q")) {
      conditions.add(Condition.onChat("Search: " + query.get("q"), "q"));
    }
    if (query.has("source")) {
      boolean imported = query.get("source").equalsIgnoreCase(MessageSource.IMPORTED.label());
      conditions.add(Condition.onChat(imported ? "Imported" : "From traces", "source"));
    }
    for (ListField.Flag flag : ListField.FLAGS) {
      if (query.has(flag.name())) {
        conditions.add(Condition.onChat(flag.words(query), flag.name()));
      }
    }
    if (query.has("first") || query.has("last")) {
      conditions.add(
          Condition.onChat(days(DayRange.parse(query, filters.dayZone())), "first", "last"));
    }
    if (query.has("from") || query.has("to")) {
      String bounds =
          bounds(filters.time("from"), filters.time("to"), Periods.zone(query.filled()));
      conditions.add(Condition.onChat("Started " + bounds, "from", "to"));
    }
    for (ListField field : ListField.EXACT) {
      if (query.has(field.name())) {
        conditions.add(
            Condition.onChat(field.label() + ": " + query.get(field.name()), field.name()));
      }
    }
    if (query.has("score")) {
      conditions.add(Condition.onChat(score(query), "score", "scoreMin", "scoreMax"));
    }
    if (query.has("reviewedBy")) {
      conditions.add(Condition.onChat("Reviewed by " + query.get("reviewedBy"), "reviewedBy"));
    }
    if (query.has("notReviewedBy")) {
      conditions.add(
          Condition.onChat("Not reviewed by " + query.get("notReviewedBy"), "notReviewedBy"));
    }
    if (query.has("scoreLabel")) {
      conditions.add(Condition.onChat("Score label: " + query.get("scoreLabel"), "scoreLabel"));
    }
    query
        .filled()
        .under(ListField.METADATA)
        .forEach(
            (key, value) ->
                conditions.add(
                    Condition.onChat(
                        "Metadata %s: %s".formatted(key, value), ListField.METADATA + key)));
    return conditions;
  }

  /** As in "at or after 3 Mar 2026, 10:00 (UTC)". At least one bound is given. */
  static String bounds(@Nullable Instant from, @Nullable Instant to, ZoneId zone) {
    StringJoiner bounds = new StringJoiner(" and ", "", inZone(zone));
    if (from != null) {
      bounds.add("at or after " + time(from.atZone(zone)));
    }
    if (to != null) {
      bounds.add("before " + time(to.atZone(zone)));
    }
    return bounds.toString();
  }

  private static String time(ZonedDateTime time) {
    return DAY.format(time) + ", " + time.toLocalTime().withNano(0);
  }

  private static String days(DayRange range) {
    LocalDate first = range.first();
    LocalDate last = range.last();
    String days;
    if (first == null) {
      days = "on or before " + DAY.format(requireNonNull(last));
    } else if (last == null) {
      days = "on or after " + DAY.format(first);
    } else if (first.equals(last)) {
      days = "on " + DAY.format(first);
    } else {
      days = "from %s to %s".formatted(DAY.format(first), DAY.format(last));
    }
    return "Started " + days + inZone(range.zone());
  }

  private static String inZone(ZoneId zone) {
    return " (%s)".formatted(zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId());
  }

  private static String score(PageQuery query) {
    StringJoiner range = new StringJoiner(" and ", ": ", "").setEmptyValue("");
    if (query.has("scoreMin")) {
      range.add("at least " + query.get("scoreMin"));
    }
    if (query.has("scoreMax")) {
      range.add("at most " + query.get("scoreMax"));
    }
    return "Score " + query.get("score") + range;
  }
}
