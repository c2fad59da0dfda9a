package dev.turnbook.api.http;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The OpenAPI document. It also decides which query parameters a route takes. */
@Component
class OpenApi {
  private final JsonNode document;

  OpenApi() throws IOException {
    try (InputStream yaml = OpenApi.class.getResourceAsStream("/openapi.yaml")) {
      document = new YAMLMapper().readTree(yaml);
    }
  }

  JsonNode document() {
    return document;
  }

  List<String> queryParameters(String method, String path) {
    return operation(method, path)
        .path("parameters")
        .valueStream()
        .map(this::resolve)
        .filter(parameter -> parameter.path("in").asString().equals("query"))
        .map(parameter -> parameter.path("name").asString())
        .toList();
  }

  boolean isInAccessLog(String method, String path) {
    return operation(method, path).path("x-access-log").asBoolean(true);
  }

  private JsonNode operation(String method, String path) {
    return document
        .path("paths")
        .path(path)
        .path(method.equals("HEAD") ? "get" : method.toLowerCase(Locale.ROOT));
  }

  private JsonNode resolve(JsonNode node) {
    return node.has("$ref") ? document.at(node.get("$ref").asString().substring(1)) : node;
  }
}
