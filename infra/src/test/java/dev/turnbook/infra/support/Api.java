package dev.turnbook.infra.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Calls a running server over HTTP, and checks each JSON answer against the OpenAPI document. */
public record Api(URI url, String key) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public record Reply(int status, HttpHeaders headers, byte[] body) {
    public String text() {
      return new String(body, UTF_8);
    }

    public JsonNode json() {
      return Json.OWN.readTree(body);
    }

    public JsonNode ok() {
      assertThat(status).as(this::text).isBetween(200, 299);
      return json();
    }

    public String header(String name) {
      return headers.firstValue(name).orElse("");
    }

    /** The status, then the detail of a problem or the message of an OTLP status. */
    public String refusal() {
      return status
          + " "
          + json().path("detail").asString("")
          + json().path("message").asString("");
    }
  }

  public Api withKey(String other) {
    return new Api(url, other);
  }

  /** Headers are names and values in turn. The type is JSON unless they give another. */
  public Reply call(String method, String path, byte[] body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(url.resolve(path))
            .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
            .header("Content-Type", "application/json");
    if (key != null) {
      request.header("Authorization", "Bearer " + key);
    }
    for (int i = 0; i < headers.length; i += 2) {
      request.setHeader(headers[i], headers[i + 1]);
    }
    HttpResponse<byte[]> response =
        HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray()).join();
    Reply reply = new Reply(response.statusCode(), response.headers(), response.body());
    Contract.check(method, response.uri().getRawPath(), reply);
    return reply;
  }

  public Reply call(String method, String path) {
    return call(method, path, new byte[0]);
  }

  public Reply post(String path, String body, String... headers) {
    return call("POST", path, body.getBytes(UTF_8), headers);
  }

  /** Reads once everything sent so far is visible. */
  public Reply get(String path) {
    return call("GET", path + (path.contains("?") ? '&' : '?') + "consistent=true");
  }

  /** Sends one request and waits until it is merged, so that the next really arrives later. */
  public JsonNode send(TestSpan... spans) {
    JsonNode answer = sendWithoutWaiting(List.of(spans));
    get("/stats").ok();
    return answer;
  }

  public JsonNode sendWithoutWaiting(List<TestSpan> spans) {
    return call("POST", "/traces", OtlpEncoding.JSON.write(TestSpan.request(spans))).ok();
  }

  public Reply importMessages(String chat, Message... messages) {
    return importWith(chat, Map.of(), messages);
  }

  public Reply importWith(String chat, Map<String, Object> fields, Message... messages) {
    Map<String, Object> body = new HashMap<>(fields);
    body.put("externalId", chat);
    body.put("messages", messages);
    return call("POST", "/conversations/", Json.OWN.writeValueAsBytes(body));
  }

  public Optional<JsonNode> find(String chat) {
    JsonNode items = get("/conversations?externalId=" + escape(chat)).ok().path("items");
    assertThat(items.size()).isLessThanOrEqualTo(1);
    return items
        .valueStream()
        .findFirst()
        .map(item -> get("/conversations/" + item.path("id").asString()).ok());
  }

  public JsonNode read(String chat) {
    return find(chat).orElseThrow(() -> new AssertionError("No conversation for " + chat));
  }

  public List<String> listed(String query) {
    return get("/conversations?" + query)
        .ok()
        .path("items")
        .valueStream()
        .map(item -> item.path("externalId").asString())
        .toList();
  }

  /** The access log's entries, each as its action, route and status. */
  public List<String> accesses(String query) {
    return call("GET", "/audit/access?" + query)
        .ok()
        .path("items")
        .valueStream()
        .map(
            entry ->
                String.join(
                    " ",
                    entry.path("action").asString(),
                    entry.path("route").asString(),
                    entry.path("status").asString()))
        .toList();
  }

  public long stat(String name) {
    return get("/stats").ok().path(name).asLong();
  }

  public static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
