package dev.turnbook.infra.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.turnbook.shared.json.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The OpenAPI document, as a judge of answers. */
public final class Contract {
  public static final JsonNode DOCUMENT =
      new YAMLMapper().readTree(Contract.class.getResourceAsStream("/openapi.yaml"));

  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
  private static final Map<JsonNode, Schema> SCHEMAS = new ConcurrentHashMap<>();
  private static final List<Route> ROUTES = operations().stream().map(Route::new).toList();

  private record Route(Operation operation, Pattern paths) {
    Route(Operation operation) {
      this(operation, Pattern.compile(operation.path.replaceAll("\\{\\w+}", "[^/]+") + "/?"));
    }
  }

  /** A method and path, with its description in the document. */
  public record Operation(String method, String path, JsonNode spec) {
    /** Null when the route needs no key. */
    public String scope() {
      return spec.at("/security/0/key/0").stringValue(null);
    }

    /** Each of these is enough. */
    public List<String> scopes() {
      return spec.path("security").valueStream().map(way -> way.at("/key/0").asString("")).toList();
    }
  }

  private Contract() {}

  public static List<Operation> operations() {
    return DOCUMENT
        .path("paths")
        .propertyStream()
        .flatMap(
            path ->
                path.getValue()
                    .propertyStream()
                    .filter(entry -> !entry.getKey().equals("parameters"))
                    .map(
                        entry ->
                            new Operation(
                                entry.getKey().toUpperCase(Locale.ROOT),
                                path.getKey(),
                                entry.getValue())))
        .toList();
  }

  static void check(String method, String path, Api.Reply reply) {
    String type = reply.header("Content-Type");
    Optional<Operation> operation =
        ROUTES.stream()
            .filter(
                each -> each.operation.method.equals(method) && each.paths.matcher(path).matches())
            .map(Route::operation)
            .min(Comparator.comparing(each -> each.path.contains("{")));
    if (operation.isEmpty() || !type.matches(".*[/+]json")) {
      return;
    }
    JsonNode responses = operation.get().spec.path("responses");
    JsonNode schema =
        resolve(responses.path(reply.status() < 400 ? Integer.toString(reply.status()) : "default"))
            .path("content")
            .path(type)
            .path("schema");
    assertThat(schema.isObject())
        .as("%s %s describes %d as %s", method, path, reply.status(), type)
        .isTrue();
    assertThat(SCHEMAS.computeIfAbsent(schema, Contract::compile).validate(reply.json()))
        .as("%s %s", method, path)
        .isEmpty();
  }

  private static Schema compile(JsonNode schema) {
    ObjectNode whole = (ObjectNode) schema.deepCopy();
    JsonNode definitions = DOCUMENT.at("/components/schemas").deepCopy();
    forbidUndeclaredFields(whole);
    definitions.forEach(Contract::forbidUndeclaredFieldsWithin);
    whole.set("$defs", definitions);
    return REGISTRY.getSchema(
        Json.OWN.readTree(whole.toString().replace("#/components/schemas/", "#/$defs/")));
  }

  /** A generated Java client throws on a field that the document does not declare. */
  private static void forbidUndeclaredFields(JsonNode schema) {
    if (resolve(schema).has("properties") || resolve(schema).has("allOf")) {
      ((ObjectNode) schema).put("unevaluatedProperties", false);
    }
    forbidUndeclaredFieldsWithin(schema);
  }

  /** Leaves the schema itself open, since an {@code allOf} may add fields to it. */
  private static void forbidUndeclaredFieldsWithin(JsonNode schema) {
    schema.path("properties").forEach(Contract::forbidUndeclaredFields);
    schema.optional("items").ifPresent(Contract::forbidUndeclaredFields);
    schema.path("allOf").forEach(Contract::forbidUndeclaredFieldsWithin);
  }

  private static JsonNode resolve(JsonNode node) {
    return node.has("$ref") ? DOCUMENT.at(node.get("$ref").asString().substring(1)) : node;
  }
}
