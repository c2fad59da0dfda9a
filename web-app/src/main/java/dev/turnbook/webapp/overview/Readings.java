package dev.turnbook.webapp.overview;

import dev.turnbook.query.conversation.TurnFilter;
import dev.turnbook.query.figures.analytics.Figures;
import dev.turnbook.query.figures.compare.Scale;
import dev.turnbook.query.figures.sums.ScoreFigures;
import dev.turnbook.query.price.PricedUsage;
import dev.turnbook.reader.turn.Usage;
import dev.turnbook.webapp.page.Formats;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the figures of a period or a group, each with its link. */
record Readings(Figures figures, ChatLinks chats) {

  private static final int LABELS_SHOWN = 3;

  /** All but the scores. A model's or a tool's group shows the failures and times of its calls. */
  List<Reading> usual() {
    Figures.Calls calls = figures.calls();
    return List.of(
        conversations(),
        turns(),
        failed(
            "Failed turns",
            figures.failedTurns(),
            figures.turns(),
            chats.withFailed(TurnFilter.Trouble.TURN)),
        calls == null
            ? failed(
                "Failed tool calls",
                figures.failedToolCalls(),
                figures.toolCalls(),
                chats.withFailed(TurnFilter.Trouble.TOOL))
            : failed("Failed calls", calls.failed(), calls.count(), chats.withFailedOwnCalls()),
        calls == null
            ? latency("Median latency", figures.latencyMs())
            : latency("Median call", calls.latencyMs()),
        tokens(),
        cost());
  }

  Reading conversations() {
    return Reading.count("Conversations", figures.conversations(), chats.all(), "");
  }

  Reading turns() {
    return Reading.count("Turns", figures.turns(), chats.all(), "");
  }

  /** The mean, or for a score that has only labels the number of them. */
  Reading score(String name) {
    ScoreFigures score = figures.scores().get(name);
    if (score == null) {
      return Reading.none(name, "");
    }
    Double mean = score.mean();
    String link = chats.withScore(name);
    String corrected = score.shares() == null ? "" : ", corrected for sampling";
    return mean == null
        ? Reading.count(name, score.count(), link, commonLabels(score) + corrected)
        : new Reading(
            name,
            Scale.SCORE.format(mean),
            link,
            "mean of " + Formats.count(score.count(), "score") + corrected);
  }

  private static Reading failed(String name, long failed, long all, String link) {
    String share =
        all == 0 ? "" : Scale.RATE.format((double) failed / all) + " of " + Formats.number(all);
    return Reading.count(name, failed, link, share);
  }

  private Reading latency(String name, Figures.@Nullable Latency latency) {
    return latency == null
        ? Reading.none(name, "")
        : new Reading(
            name,
            Formats.duration(latency.p50()),
            chats.all(),
            "95% within " + Formats.duration(latency.p95()));
  }

  private Reading tokens() {
    Usage usage = figures.usage().usage();
    return usage.hasTokens()
        ? new Reading(
            "Tokens",
            Formats.tokens(usage),
            chats.all(),
            Formats.number(usage.outputTokens()) + " output")
        : Reading.none("Tokens", "");
  }

  private Reading cost() {
    PricedUsage priced = figures.usage();
    BigDecimal cost = priced.usage().cost();
    if (priced.unpricedCalls() > 0) {
      String unpriced = Formats.count(priced.unpricedCalls(), "unpriced call");
      return cost == null
          ? Reading.none("Cost", unpriced)
          : new Reading("Cost", Formats.money(cost), chats.all(), "+ " + unpriced);
    }
    if (cost == null && !priced.usage().hasTokens()) {
      return Reading.none("Cost", "");
    }
    return new Reading("Cost", Formats.cost(priced), chats.all(), "");
  }

  private static String commonLabels(ScoreFigures score) {
    return score.labels().keySet().stream()
        .sorted(Comparator.comparingDouble(score::shareOf).reversed())
        .limit(LABELS_SHOWN)
        .map(label -> label + ' ' + Scale.RATE.format(score.shareOf(label)))
        .collect(Collectors.joining(", "));
  }
}
