package dev.turnbook.query.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.Sha256;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Base64;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * The terms that lists filter by. Each is a hash of workspace, name and value, so one index serves
 * every filter, no list crosses a workspace, and users' keys never reach a query as text.
 */
public record Facets(String workspace) {
  /** No request line is longer, so no filter can name a longer path. */
  private static final int MAX_PATH = 8192;

  /** On every conversation of the workspace. */
  public String any() {
    return of("", "");
  }

  public String externalId(String externalId) {
    return of("externalId", externalId);
  }

  public String source(Source source) {
    return of("source", source.label());
  }

  public String failed(boolean failed) {
    return of("failed", Boolean.toString(failed));
  }

  public String differs(boolean differs) {
    return of("differs", Boolean.toString(differs));
  }

  public String metadata(String path, String value) {
    return of("metadata." + path, value);
  }

  /** One facet for each value in an object, by its dotted path. An array's items share its path. */
  public Set<String> ofMetadata(byte[] json) {
    Set<String> facets = new LinkedHashSet<>();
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
              facets.add(metadata(String.join(".", keys), parser.getString()));
            }
          }
        }
      }
    }
    return facets;
  }

  private String of(String name, String value) {
    byte[] hash =
        Sha256.of((workspace + '\0' + name.length() + '\0' + name + value).getBytes(UTF_8));
    return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(hash, 15));
  }
}
