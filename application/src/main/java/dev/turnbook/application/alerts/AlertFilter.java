package dev.turnbook.application.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.IndexedFilter;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.reader.label.Label;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.ExternalIds;
import dev.turnbook.shared.json.Json;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;

/**
 * The list's filters by which a rule chooses conversations. Those of time are left out, since a
 * rule has its window. A value can be a user's id or a search, so none goes into a message or the
 * log.
 */
public record AlertFilter(Map<String, String> values) {
  private static final String METADATA = "metadata.";
  private static final int MAX_FILTERS = 20;
  private static final int MAX_LENGTH = ExternalIds.MAX_LENGTH;
  private static final List<String> NAMES =
      Stream.concat(
              Stream.of(Label.values()).map(Label::field),
              Stream.of(
                  "topic",
                  "tool",
                  "model",
                  "q",
                  "externalId",
                  "source",
                  "failed",
                  "failedStep",
                  "differs",
                  "reimported",
                  "signal",
                  "cause",
                  "score",
                  "scoreLabel",
                  "scoreMin",
                  "scoreMax"))
          .toList();

  /** Takes the {@code filter} of a request, which may be missing. */
  public static AlertFilter parse(JsonNode json) {
    if (!(json.isObject() || json.isMissingNode() || json.isNull()) || json.size() > MAX_FILTERS) {
      throw Refusal.invalid(
          "filter must be an object of at most %d names and values".formatted(MAX_FILTERS));
    }
    Map<String, String> values = new TreeMap<>();
    for (Map.Entry<String, JsonNode> entry : json.properties()) {
      values.put(requireKnown(entry.getKey()), requireValue(entry.getKey(), entry.getValue()));
    }
    AlertFilter filter = new AlertFilter(Collections.unmodifiableMap(values));
    try {
      // A search is parsed only when it meets an index.
      IndexedFilter.of("", filter.conversations());
    } catch (Refusal refusal) {
      throw Refusal.invalid("filter has a bad value: " + refusal.detail());
    }
    return filter;
  }

  static AlertFilter ofStored(String json) {
    return new AlertFilter(
        Json.OWN.readValue(json, new TypeReference<TreeMap<String, String>>() {}));
  }

  public boolean isEmpty() {
    return values.isEmpty();
  }

  ConversationFilter conversations() {
    return ConversationFilter.parse(new RawParameters(values));
  }

  private static String requireKnown(String name) {
    boolean ofMetadata =
        name.startsWith(METADATA)
            && name.length() > METADATA.length()
            && name.length() <= MAX_LENGTH;
    if (!ofMetadata && !NAMES.contains(name)) {
      throw Refusal.invalid(
          "filter takes %s and metadata.<key>, not %s"
              .formatted(String.join(", ", NAMES), Refusal.quote(name)));
    }
    return name;
  }

  private static String requireValue(String name, JsonNode value) {
    String text = value.isValueNode() && !value.isNull() ? value.asString() : "";
    if (text.isBlank()
        || ExternalIds.isTooLong(text)
        || !UTF_8.newEncoder().canEncode(name + text)) {
      throw Refusal.invalid(
          "filter must give %s a number, a boolean or a text of 1 to %d characters"
              .formatted(Refusal.quote(name), MAX_LENGTH));
    }
    return text;
  }
}
