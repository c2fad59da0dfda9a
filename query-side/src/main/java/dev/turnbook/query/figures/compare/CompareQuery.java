package dev.turnbook.query.figures.compare;

import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.figures.tally.FigureQuery;
import dev.turnbook.query.figures.tally.Grouping;
import dev.turnbook.query.parameters.Periods;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Two groups of turns, within the conversations that a filter finds. */
public record CompareQuery(Side a, Side b, FigureQuery within) {

  public static final String PERIOD = "period";

  private static final String BY =
      "period, model, tool, framework, topic, a label such as agentVersion, or metadata.<key>";
  private static final String PERIOD_FORM = "FROM/TO, such as 2026-03-01/2026-03-08";

  public static CompareQuery parse(RawParameters raw) {
    String by = raw.text("by").orElseThrow(() -> RawParameters.refusal("by", BY, null));
    FigureQuery within = FigureQuery.parse(raw);
    Side a = side("a", by, raw, within);
    Side b = side("b", by, raw, within);
    if (a.key().equals(b.key()) && a.period().equals(b.period())) {
      throw Refusal.invalid("b must differ from a");
    }
    return new CompareQuery(a, b, within);
  }

  private static Side side(String name, String by, RawParameters raw, FigureQuery within) {
    if (by.equals(PERIOD)) {
      if (!within.period().equals(TimeRange.ALL)) {
        throw Refusal.invalid(
            "from and to do not go with by=period, where a and b are the periods");
      }
      return period(name, raw.text(name).orElse(null), within.zone());
    }
    if (Dimension.named(by).isEmpty() && !by.matches("metadata\\..+")) {
      throw RawParameters.refusal("by", BY, by);
    }
    String key =
        raw.text(name).orElseThrow(() -> RawParameters.refusal(name, "the key of a group", null));
    return Side.ofKey(Grouping.parse(raw), key, within.period());
  }

  private static Side period(String name, @Nullable String text, ZoneId zone) {
    if (text == null || !text.matches("[^/]+/[^/]+")) {
      throw RawParameters.refusal(name, PERIOD_FORM, text);
    }
    int slash = text.indexOf('/');
    Instant from = Periods.time("The start of " + name, text.substring(0, slash), zone);
    Instant to = Periods.time("The end of " + name, text.substring(slash + 1), zone);
    if (!to.isAfter(from)) {
      throw RawParameters.refusal(name, "a period that ends after it begins", text);
    }
    return Side.ofPeriod(text, TimeRange.of(from, to));
  }
}
