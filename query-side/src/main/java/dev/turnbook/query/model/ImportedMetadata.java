package dev.turnbook.query.model;

import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.label.Labels;
import dev.turnbook.shared.json.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * What lists need of an import's metadata.
 *
 * @param facets one for each value, by its dotted path; an array's items share its path
 */
public record ImportedMetadata(Set<String> facets, Map<Label, String> labels) {
  public static final ImportedMetadata NONE = new ImportedMetadata(Set.of(), Map.of());

  /** No request line is longer, so no filter can name a longer path. */
  private static final int MAX_PATH = 8192;

  public static ImportedMetadata read(byte[] json, Facets facet) {
    Set<String> facets = new LinkedHashSet<>();
    Map<String, String> topLevel = new HashMap<>();
    Deque<String> keys = new ArrayDeque<>();
    try (JsonParser parser = Json.OWN.createParser(json)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        switch (token) {
          case START_OBJECT -> keys.addLast("");
          case END_OBJECT -> keys.removeLast();
          case PROPERTY_NAME -> {
            keys.removeLast();
            keys.addLast(parser.currentName());
          }
          case START_ARRAY, END_ARRAY -> {}
          default -> {
            if (keys.stream().mapToInt(String::length).sum() <= MAX_PATH) {
              facets.add(facet.metadata(String.join(".", keys), parser.getString()));
            }
            if (parser.streamReadContext().getNestingDepth() == 1
                && (token == JsonToken.VALUE_STRING || token.isNumeric())) {
              topLevel.put(keys.getLast(), parser.getString());
            }
          }
        }
      }
    }
    return new ImportedMetadata(facets, Labels.ofMetadata(topLevel));
  }
}
