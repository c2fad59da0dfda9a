package dev.turnbook.webapp.list;

import dev.turnbook.query.figures.sums.ScoreFigures;
import dev.turnbook.webapp.page.Formats;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A conversation's scores, short enough for a cell of the list. */
public record ScoreBadges(List<String> shown, int more) {
  private static final int MAX_SHOWN = 3;

  public static ScoreBadges of(Map<String, ScoreFigures> scores) {
    List<String> shown =
        scores.entrySet().stream()
            .limit(MAX_SHOWN)
            .map(score -> score.getKey() + ": " + result(score.getValue()))
            .toList();
    return new ScoreBadges(shown, scores.size() - shown.size());
  }

  /** The mean, or else the most frequent label. */
  private static String result(ScoreFigures score) {
    Double mean = score.mean();
    if (mean != null) {
      String number =
          new DecimalFormat("0.###", DecimalFormatSymbols.getInstance(Locale.ENGLISH)).format(mean);
      return score.count() == 1 ? number : number + " on average";
    }
    return score.labels().entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(
            label ->
                score.count() == 1
                    ? label.getKey()
                    : "%s, %d of %d".formatted(label.getKey(), label.getValue(), score.count()))
        .orElse(Formats.count(score.count(), "score"));
  }
}
