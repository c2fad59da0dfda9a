package dev.turnbook.command.provider.voice;

import dev.turnbook.shared.json.Json;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;

/** Finds a delivery's type wherever it stands in the JSON, in constant memory. */
final class DeliveryType {
  /** Only what is read counts against the string limit, not what is skipped. */
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Json.MAX_DEPTH)
                  .maxStringLength(10_000)
                  .build())
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
          .build();

  private DeliveryType() {}

  /** The string under these nested names, or "" without one. Empty when the JSON is broken. */
  static Optional<String> find(InputStream body, List<String> path) {
    try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), body)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        return Optional.empty();
      }
      for (String name : path) {
        if (!json.hasToken(JsonToken.START_OBJECT) || !moveTo(json, name)) {
          return Optional.of("");
        }
      }
      return Optional.of(json.hasToken(JsonToken.VALUE_STRING) ? json.getString() : "");
    } catch (JacksonException e) {
      return Optional.empty();
    }
  }

  private static boolean moveTo(JsonParser json, String wanted) {
    for (String name = json.nextName(); name != null; name = json.nextName()) {
      json.nextToken();
      if (name.equals(wanted)) {
        return true;
      }
      json.skipChildren();
    }
    return false;
  }
}
