package dev.turnbook.webapp.overview;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.conversation.TurnFilter;
import dev.turnbook.query.figures.compare.Comparison;
import dev.turnbook.query.figures.compare.Difference;
import dev.turnbook.query.figures.compare.Interval;
import dev.turnbook.query.figures.compare.Measure;
import dev.turnbook.query.figures.compare.Scale;
import dev.turnbook.query.figures.facts.Dimension;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A comparison, as the page shows it.
 *
 * @param sizes each group's conversations, and its turns
 * @param unpricedCalls of both groups
 */
public record ComparisonTable(
    String nameOfA, String nameOfB, List<Size> sizes, List<Row> rows, long unpricedCalls) {

  /** A count of both groups. */
  public record Size(Reading a, Reading b) {}

  /** One measure. {@code gap} and {@code interval} are empty where there is none. */
  public record Row(Reading a, Reading b, String gap, String interval, Difference difference) {

    public String badge() {
      return switch (tone()) {
        case "good" -> "better";
        case "bad" -> "worse";
        case "info" -> "differs";
        default -> difference.verdict().label();
      };
    }

    /** The class of its badge. More turns or a higher score is not always better. */
    public String tone() {
      Measure measure = difference.measure();
      boolean lessIsBetter = measure.scale() != Scale.SCORE && !measure.equals(Measure.TURNS);
      return switch (difference.verdict()) {
        case LOWER -> lessIsBetter ? "good" : "info";
        case HIGHER -> lessIsBetter ? "bad" : "info";
        case UNPRICED -> "warn";
        case SIMILAR, UNCLEAR, MISSING -> "";
      };
    }
  }

  static ComparisonTable of(Comparison comparison, ChatLinks inA, ChatLinks inB) {
    Readings a = new Readings(comparison.a().figures(), inA);
    Readings b = new Readings(comparison.b().figures(), inB);
    // A tool is judged by its own calls, not by those of other tools in the same turns.
    boolean isOfTools = inA.isOf(Dimension.TOOL);
    return new ComparisonTable(
        requireNonNull(comparison.a().key()),
        requireNonNull(comparison.b().key()),
        List.of(new Size(a.conversations(), b.conversations()), new Size(a.turns(), b.turns())),
        comparison.differences().values().stream()
            .filter(each -> !isOfTools || !each.measure().equals(Measure.TOOL_FAILURE_RATE))
            .map(each -> row(each, inA, inB))
            .toList(),
        a.figures().usage().unpricedCalls() + b.figures().usage().unpricedCalls());
  }

  private static Row row(Difference difference, ChatLinks inA, ChatLinks inB) {
    Measure measure = difference.measure();
    Scale scale = measure.scale();
    Double gap = difference.difference();
    Interval interval = difference.interval();
    return new Row(
        reading(measure, difference.a().value(), inA),
        reading(measure, difference.b().value(), inB),
        gap == null ? "" : scale.formatSigned(gap),
        interval == null
            ? ""
            : scale.formatSigned(interval.low()) + " to " + scale.formatSigned(interval.high()),
        difference);
  }

  private static Reading reading(Measure measure, @Nullable Double value, ChatLinks chats) {
    if (value == null) {
      return Reading.none(measure.title(), "");
    }
    boolean hasNoChats = measure.scale() == Scale.RATE && value == 0;
    return new Reading(
        measure.title(),
        measure.scale().format(value),
        hasNoChats ? null : link(measure, chats),
        "");
  }

  private static String link(Measure measure, ChatLinks chats) {
    if (measure.equals(Measure.FAILURE_RATE)) {
      return chats.withFailed(TurnFilter.Trouble.TURN);
    }
    if (measure.equals(Measure.TOOL_FAILURE_RATE)) {
      return chats.withFailed(TurnFilter.Trouble.TOOL);
    }
    if (measure.equals(Measure.CALL_FAILURE_RATE)) {
      return chats.withFailedOwnCalls();
    }
    return measure.scale() == Scale.SCORE
        ? chats.withScore(measure.name().substring(Measure.SCORE_PREFIX.length()))
        : chats.all();
  }
}
