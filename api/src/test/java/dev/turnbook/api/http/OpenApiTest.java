package dev.turnbook.api.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.application.settings.Release;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What client generators need of the document. */
class OpenApiTest {
  private final JsonNode document;

  OpenApiTest() throws IOException {
    document = new OpenApi().document();
  }

  @Test
  void theDocumentHasTheVersionOfTheRelease() {
    assertThat(document.at("/info/version").asString()).isEqualTo(Release.VERSION);
  }

  /** Otherwise openapi-typescript makes it {@code Record<string, never>}. */
  @Test
  void anObjectWithoutPropertiesSaysThatItIsFreeForm() {
    assertThat(schemasOfType("object"))
        .isNotEmpty()
        .allMatch(schema -> schema.has("properties") || schema.has("additionalProperties"));
  }

  @Test
  void anArrayNamesItsItems() {
    assertThat(schemasOfType("array")).isNotEmpty().allMatch(schema -> schema.has("items"));
  }

  @Test
  void anEnumOrConstantHasAType() {
    assertThat(nodes(document).filter(node -> node.has("enum") || node.has("const")))
        .isNotEmpty()
        .allMatch(schema -> schema.has("type"));
  }

  @Test
  void noParameterHasAPlaceholderInItsName() {
    assertThat(nodes(document).filter(node -> node.has("in")))
        .isNotEmpty()
        .allMatch(parameter -> parameter.path("name").asString().matches("[\\w-]+"));
  }

  /** openapi-generator leaves out a path that is a {@code $ref}. */
  @Test
  void everyOperationIsWrittenOutUnderAnIdOfItsOwn() {
    List<String> ids =
        document
            .path("paths")
            .valueStream()
            .flatMap(JsonNode::propertyStream)
            .filter(entry -> !entry.getKey().equals("parameters"))
            .map(entry -> entry.getValue().path("operationId").asString(""))
            .toList();

    assertThat(ids).doesNotContain("").doesNotHaveDuplicates();
  }

  private Stream<JsonNode> schemasOfType(String type) {
    return nodes(document)
        .filter(
            node ->
                Stream.concat(Stream.of(node.path("type")), node.path("type").valueStream())
                    .anyMatch(each -> type.equals(each.stringValue(null))))
        .filter(node -> !node.path("type").isObject());
  }

  private static Stream<JsonNode> nodes(JsonNode root) {
    return Stream.concat(Stream.of(root), root.valueStream().flatMap(OpenApiTest::nodes));
  }
}
