package dev.turnbook.quality.trials;

import dev.turnbook.application.alerts.AlertFilter;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.command.score.ScoreBody;
import dev.turnbook.quality.judges.Judge;
import dev.turnbook.quality.judges.JudgeVersion;
import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.parameters.RawParameters;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Which version is tried, on which conversations. The filter may name a user, so it is never
 * stored.
 *
 * @param compareWith the name of the reviewers' scores
 */
public record TrialRequest(
    JudgeVersion version, ConversationFilter filter, int limit, @Nullable String compareWith) {
  public static final int DEFAULT_LIMIT = 20;
  public static final int MAX_LIMIT = 200;
  private static final List<String> TIME_FILTERS = List.of("from", "to", "timeZone");

  /** Unless the body says otherwise, it tries the latest version with the judge's own filter. */
  public static TrialRequest read(byte[] json, Judge judge) {
    JsonBody body = JsonBody.parse(json, "version", "filter", "limit", "compareWith");
    return new TrialRequest(
        body.has("version")
            ? judge.version(body.integer("version", 1, judge.versions().size()))
            : judge.latest(),
        body.has("filter") ? filter(body.value("filter")) : judge.schedule().conversations(),
        body.has("limit") ? body.integer("limit", 1, MAX_LIMIT) : DEFAULT_LIMIT,
        body.has("compareWith") ? ScoreBody.name(body, "compareWith") : null);
  }

  /** A judge's filters, and those of time. */
  private static ConversationFilter filter(JsonNode json) {
    Map<String, String> values = new HashMap<>();
    JsonNode others = json.deepCopy();
    if (others instanceof ObjectNode object) {
      for (String name : TIME_FILTERS) {
        JsonNode value = object.remove(name);
        if (value != null) {
          values.put(name, value.asString(""));
        }
      }
    }
    values.putAll(AlertFilter.parse(others).values());
    return ConversationFilter.parse(new RawParameters(values));
  }
}
