package dev.turnbook.api.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.shared.json.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The SDK's own client. It holds every answer to the size bound. */
public final class Assistant implements AutoCloseable {
  final McpSyncClient client;

  public Assistant(Api api) {
    client =
        McpClient.sync(
                HttpClientStreamableHttpTransport.builder(api.url().toString())
                    .endpoint("/mcp")
                    .httpRequestCustomizer(
                        (request, method, uri, body, context) ->
                            request.header("Authorization", "Bearer " + api.key()))
                    .build())
            .requestTimeout(Duration.ofSeconds(60))
            .build();
  }

  /** Arguments are names and values in turn. */
  public JsonNode call(String tool, Object... arguments) {
    return Json.OWN.readTree(text(tool, false, arguments));
  }

  String refusal(String tool, Object... arguments) {
    return text(tool, true, arguments);
  }

  List<JsonNode> pages(String tool, Object... arguments) {
    List<JsonNode> pages = new ArrayList<>(List.of(call(tool, arguments)));
    while (pages.get(pages.size() - 1).get("nextCursor").isString()) {
      String cursor = pages.get(pages.size() - 1).get("nextCursor").asString();
      pages.add(
          call(tool, Stream.concat(Stream.of(arguments), Stream.of("cursor", cursor)).toArray()));
    }
    return pages;
  }

  /** The text of a value that was cut. */
  String whole(JsonNode cut) {
    StringBuilder text = new StringBuilder();
    JsonNode piece;
    do {
      piece = call("read_value", "ref", cut.get("ref").asString(), "offset", text.length());
      text.append(piece.get("text").asString());
    } while (!piece.get("nextOffset").isNull());
    assertThat(text).hasSize(cut.get("length").asInt()).startsWith(cut.get("start").asString());
    return text.toString();
  }

  static List<JsonNode> joined(List<JsonNode> pages, String list) {
    return pages.stream().flatMap(page -> page.get(list).valueStream()).toList();
  }

  @Override
  public void close() {
    client.close();
  }

  private String text(String tool, boolean error, Object... arguments) {
    Map<String, Object> named = new HashMap<>();
    for (int i = 0; i < arguments.length; i += 2) {
      named.put((String) arguments[i], arguments[i + 1]);
    }
    var result = client.callTool(McpSchema.CallToolRequest.builder(tool).arguments(named).build());
    assertThat(result.content()).hasSize(1);
    String text = ((McpSchema.TextContent) result.content().get(0)).text();
    assertThat(result.isError()).as(text).isEqualTo(error);
    assertThat(text.getBytes(UTF_8).length).isLessThanOrEqualTo(24_000);
    return text;
  }
}
