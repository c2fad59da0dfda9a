package dev.turnbook.webapp.list;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Maps;
import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.ConversationSort;
import dev.turnbook.query.conversation.ListRequest;
import dev.turnbook.query.conversation.SignalWords;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.parameters.Periods;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.webapp.page.DayRange;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import dev.turnbook.webapp.page.ViewerZone;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The list's filters and order, as its form and address hold them. They have the API's names and
 * meanings, and two more: {@code first} and {@code last} are whole days of the viewer's.
 */
public record ListFilters(PageQuery query, ZoneId browserZone) {
  private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  /** Spaces count in a group's key, and stand for the plus of an offset. */
  private static final Set<String> VERBATIM = Set.of("turnKey", ViewerZone.FIELD);

  /** Drops every parameter that is no filter. */
  public ListFilters {
    query = new PageQuery(Maps.filterKeys(query.values(), ListField::isKnown));
  }

  /**
   * The address as it is best shared: without empty fields or spaces around values, and with a
   * metadata key and its value as one parameter. Half of such a pair goes to its field of the form.
   */
  static PageQuery tidied(RawParameters raw) {
    Map<String, String> values = new LinkedHashMap<>();
    raw.values()
        .forEach(
            (name, text) -> {
              String value =
                  VERBATIM.contains(name) ? text : CharMatcher.whitespace().trimFrom(text);
              if (name.equals(ListField.METADATA)) {
                values.put(ListField.METADATA_VALUE, value);
              } else if (name.startsWith(ListField.METADATA) && value.isEmpty()) {
                values.put(ListField.METADATA_KEY, name.substring(ListField.METADATA.length()));
              } else {
                values.putIfAbsent(name, value);
              }
            });
    PageQuery query = new PageQuery(values);
    if (query.has(ListField.METADATA_KEY) && query.has(ListField.METADATA_VALUE)) {
      query =
          query
              .with(
                  ListField.METADATA + query.get(ListField.METADATA_KEY),
                  query.get(ListField.METADATA_VALUE))
              .without(ListField.METADATA_KEY, ListField.METADATA_VALUE);
    }
    // To the API this is an empty range, which nobody means.
    String from = query.get("from");
    return isDay(from) && from.equals(query.get("to")) && !query.has("first") && !query.has("last")
        ? query.without("from", "to").with("first", from).with("last", from)
        : query;
  }

  static boolean isDay(String text) {
    return DAY.matcher(text).matches();
  }

  /** The address of the first page. */
  public String link() {
    return query.on(Links.CONVERSATIONS);
  }

  /** The review queue of the same conversations, in the same order. */
  public String reviewLink() {
    return query.without("limit").on(Links.REVIEW);
  }

  /** What the signal that is asked for means; null without one. Refuses a bad value. */
  public @Nullable String signalMeaning() {
    return query.has("signal")
        ? SignalWords.of(SignalKind.parse("signal", query.get("signal"))).meaning()
        : null;
  }

  /** Whether anything but the order and the size of a page is asked for. */
  public boolean isFiltered() {
    return !query.without("sort", "limit", ViewerZone.FIELD).values().isEmpty();
  }

  /** The parameters that the form has no field for, and sends again as they are. */
  public Map<String, String> passedOn() {
    return Maps.filterKeys(query.values(), ListField::isPassedOn);
  }

  public long moreInUse() {
    return ListField.MORE.stream().filter(field -> query.has(field.name())).count();
  }

  /** A day picker, unless it would hide what the address gave. */
  public String inputType(ListField field) {
    return field.isDay() && (!query.has(field.name()) || time(field.name()) != null)
        ? "date"
        : "text";
  }

  /** Where the first and last day begin: the address's zone, or else the browser's. */
  public ZoneId dayZone() {
    return ViewerZone.named(query.get(ViewerZone.FIELD)).orElse(browserZone);
  }

  public boolean isSortedBy(ConversationSort sort) {
    return query.values().getOrDefault("sort", "start").equalsIgnoreCase(sort.label());
  }

  /** The query of the first page in another order. */
  public PageQuery sortedBy(ConversationSort sort) {
    return query.with("sort", sort == ConversationSort.START ? null : sort.label());
  }

  public ListFilters without(List<String> names) {
    return new ListFilters(query.without(names.toArray(String[]::new)), browserZone);
  }

  /** Only some of the filters, in the same zone. */
  ListFilters only(List<String> names) {
    return new ListFilters(
        new PageQuery(
            Maps.filterKeys(
                query.values(), name -> names.contains(name) || name.equals(ViewerZone.FIELD))),
        browserZone);
  }

  /** Refuses a bad value. */
  ConversationFilter parse() {
    DayRange days = DayRange.parse(query, dayZone());
    return ConversationFilter.parse(query.filled()).startedWithin(days.from(), days.to());
  }

  /** Refuses a bad value. */
  public ListRequest request(String workspace) {
    RawParameters raw = query.filled();
    return new ListRequest(
        workspace, parse(), ConversationSort.parse(raw), PageRequest.parse(raw).limit());
  }

  /** A parameter as the API reads a time. Null where it is absent or bad. */
  @Nullable Instant time(String name) {
    try {
      return query.has(name)
          ? Periods.time(name, query.get(name), Periods.zone(query.filled()))
          : null;
    } catch (Refusal bad) {
      return null;
    }
  }
}
