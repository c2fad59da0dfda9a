package dev.turnbook.webapp.list;

import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.TurnFilter;
import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.query.figures.facts.Series;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.parameters.Periods;
import dev.turnbook.webapp.page.PageQuery;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * Says in words which turns a link from the Overview or an alert asks for.
 *
 * @param counted what each conversation's {@code matches} counts, in the singular; null where the
 *     list has no filter on turns
 */
public record TurnConditions(List<Condition> conditions, @Nullable String counted) {
  static final TurnConditions NONE = new TurnConditions(List.of(), null);

  /** The parameters that describe the turn. The form has no fields for them. */
  public static final List<String> PARAMETERS =
      List.of("turnFrom", "turnTo", "turnBy", "turnKey", "turnFailed", "turnScore", "failure");

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm", Locale.ENGLISH);
  private static final DateTimeFormatter EXACT_TIME =
      DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm:ss", Locale.ENGLISH);

  /**
   * One thing that the turn must meet.
   *
   * @param words what follows "a turn that"
   * @param without the query of the list without this condition
   */
  public record Condition(String words, PageQuery without) {}

  /** {@code causes} gives what a failure's id stands for. */
  static TurnConditions of(
      PageQuery query, ConversationFilter filter, Function<String, Optional<FailureCause>> causes) {
    if (filter.turns().isEmpty()) {
      return NONE;
    }
    TurnFilter turn = filter.turns().get(filter.turns().size() - 1);
    if (PARAMETERS.stream().noneMatch(query::has)) {
      return new TurnConditions(List.of(), counted(turn));
    }
    PageQuery firstPage = query.without("cursor");
    List<Condition> conditions = new ArrayList<>();
    if (query.has("turnFrom") || query.has("turnTo")) {
      conditions.add(
          new Condition(period(query, turn.period()), firstPage.without("turnFrom", "turnTo")));
    }
    if (query.has("turnBy")) {
      conditions.add(new Condition(series(turn.series()), firstPage.without("turnBy", "turnKey")));
    }
    if (turn.trouble() != null) {
      conditions.add(
          new Condition(trouble(turn.trouble(), turn.series()), firstPage.without("turnFailed")));
    }
    if (turn.failure() != null) {
      String words =
          causes
              .apply(turn.failure())
              .map(TurnConditions::failure)
              .orElse("has a failure that is no longer on record");
      conditions.add(new Condition(words, firstPage.without("failure")));
    }
    if (turn.score() != null) {
      conditions.add(
          new Condition("has the score " + turn.score(), firstPage.without("turnScore")));
    }
    return new TurnConditions(conditions, counted(turn));
  }

  /** The heading of the column of matches. */
  public String heading() {
    return StringUtils.capitalize(counted + "s");
  }

  private static String counted(TurnFilter turn) {
    if (turn.score() != null) {
      return "matching score";
    }
    if (turn.failure() != null) {
      return "failure";
    }
    if (turn.trouble() == null) {
      return "matching turn";
    }
    return switch (turn.trouble()) {
      case TURN -> "failed turn";
      case TOOL -> "failed tool call";
      case MODEL -> "failed model call";
    };
  }

  private static String period(PageQuery query, TimeRange period) {
    ZoneId zone = Periods.zone(query.filled());
    String zoneName = zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
    StringJoiner bounds = new StringJoiner(" and ", "started ", " (" + zoneName + ")");
    if (query.has("turnFrom")) {
      bounds.add("at or after " + time(period.fromMillis(), zone));
    }
    if (query.has("turnTo")) {
      bounds.add("before " + time(period.toMillis(), zone));
    }
    return bounds.toString();
  }

  private static String time(long millis, ZoneId zone) {
    ZonedDateTime time = Instant.ofEpochMilli(millis).atZone(zone);
    return (time.getSecond() == 0 ? TIME : EXACT_TIME).format(time);
  }

  private static String series(Series series) {
    String field = series.dimension().field();
    String noun = field.replaceAll("(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
    String verb =
        series.dimension() == Dimension.TOOL || series.dimension() == Dimension.MODEL
            ? "called"
            : "has";
    return series.key().equals(GroupKeys.NONE)
        ? verb + " no " + noun
        : "%s the %s %s".formatted(verb, noun, series.key());
  }

  private static String trouble(TurnFilter.Trouble trouble, Series series) {
    return switch (trouble) {
      case TURN -> "failed";
      case TOOL ->
          series.dimension() == Dimension.TOOL
              ? "has a failed call of that tool"
              : "has a failed tool call";
      case MODEL ->
          series.dimension() == Dimension.MODEL
              ? "has a failed call of that model"
              : "has a failed model call";
    };
  }

  private static String failure(FailureCause cause) {
    String what =
        cause.kind().equals("turn")
            ? "failed outside its steps"
            : "has a failure of " + cause.name();
    return cause.pattern() == null ? what : what + ": “" + cause.pattern() + "”";
  }
}
