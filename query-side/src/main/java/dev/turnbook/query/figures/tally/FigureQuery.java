package dev.turnbook.query.figures.tally;

import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.parameters.Periods;
import dev.turnbook.query.parameters.RawParameters;
import java.time.ZoneId;

/**
 * What figures are asked of.
 *
 * @param period chooses turns, by their own time
 * @param zone where days and hours begin
 */
public record FigureQuery(TimeRange period, ZoneId zone, ConversationFilter conversations) {
  public static FigureQuery parse(RawParameters raw) {
    return new FigureQuery(
        Periods.parse(raw, "from", "to"),
        Periods.zone(raw),
        ConversationFilter.parse(raw, "startedFrom", "startedTo"));
  }

  public FigureQuery during(TimeRange other) {
    return new FigureQuery(other, zone, conversations);
  }
}
