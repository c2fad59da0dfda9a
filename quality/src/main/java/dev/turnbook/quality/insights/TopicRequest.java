package dev.turnbook.quality.insights;

import com.google.common.collect.Maps;
import dev.turnbook.command.http.body.Body;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.quality.models.ModelChoice;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.parameters.Periods;
import dev.turnbook.query.parameters.RawParameters;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Asks for the topics of the conversations that started in a period.
 *
 * @param maxTokens the most that all of its calls may take together
 */
public record TopicRequest(ModelChoice choice, TimeRange period, int maxTokens) {
  /** Enough to name topics and to assign them once. */
  public static final int LEAST_TOKENS = 20_000;

  public static final int MOST_TOKENS = 100_000_000;

  static TopicRequest read(Body body) {
    JsonBody json = JsonBody.read(body, "integration", "model", "from", "to", "maxTokens");
    Map<String, String> ends =
        Maps.toMap(Stream.of("from", "to").filter(json::has).toList(), json::text);
    return new TopicRequest(
        ModelChoice.read(json),
        Periods.parse(new RawParameters(ends), "from", "to"),
        json.integer("maxTokens", LEAST_TOKENS, MOST_TOKENS));
  }
}
