package dev.turnbook.quality.judges;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.application.alerts.AlertFilter;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which conversations a judge takes, when, and how much it may spend. Changing it makes no version.
 *
 * @param sample the share of conversations that is judged
 * @param sampleWithSignals the share of those that have a signal; null to make no difference
 * @param filter the list's filters
 */
public record Schedule(
    int dailyTokens,
    double sample,
    @Nullable Double sampleWithSignals,
    int quietSeconds,
    Map<String, String> filter,
    boolean paused) {
  public static final List<String> FIELDS =
      List.of("dailyTokens", "sample", "sampleWithSignals", "quietSeconds", "filter", "paused");
  private static final Schedule DEFAULTS = new Schedule(0, 1, null, 600, Map.of(), false);

  /** A field that is left out is as in {@code earlier}, or else has its default. */
  public static Schedule read(JsonBody body, @Nullable Schedule earlier) {
    Schedule base = requireNonNullElse(earlier, DEFAULTS);
    boolean dropsFavour = body.value("sampleWithSignals").isNull();
    return new Schedule(
        earlier == null || body.has("dailyTokens")
            ? body.integer("dailyTokens", 1, 2_000_000_000)
            : base.dailyTokens,
        body.has("sample") ? share(body, "sample") : base.sample,
        body.has("sampleWithSignals")
            ? Double.valueOf(share(body, "sampleWithSignals"))
            : dropsFavour ? null : base.sampleWithSignals,
        body.has("quietSeconds") ? body.integer("quietSeconds", 0, 7 * 86_400) : base.quietSeconds,
        body.has("filter") ? AlertFilter.parse(body.value("filter")).values() : base.filter,
        body.has("paused") ? body.flag("paused") : base.paused);
  }

  public ConversationFilter conversations() {
    return ConversationFilter.parse(new RawParameters(filter));
  }

  private static double share(JsonBody body, String field) {
    double share = body.number(field);
    if (share < 0 || share > 1) {
      throw Refusal.invalid(field + " must be from 0 to 1");
    }
    return share;
  }
}
