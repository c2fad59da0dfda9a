package dev.turnbook.infra.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/**
 * A server on loopback that answers as a provider of models would, and refuses a request that
 * breaks the provider's rules. No real model is run.
 */
public final class StandInModel implements AutoCloseable {
  /** The one key that it refuses. */
  public static final String WRONG_KEY = "wrong-key";

  /** An HTTP answer. */
  public record Answer(int status, Object body, Map<String, String> headers) {
    public static Answer of(int status, Object body) {
      return new Answer(status, body, Map.of());
    }
  }

  public final List<JsonNode> requests = new CopyOnWriteArrayList<>();
  private final List<String> faults = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private final String type;
  private volatile Function<JsonNode, Answer> answers;

  /** {@code type} is "openai" or "anthropic". It passes every chat until told otherwise. */
  public StandInModel(String type) {
    this.type = type;
    answers = request -> saying(verdict(1, "pass", ""));
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::serve);
    server.setExecutor(threads);
    server.start();
  }

  public static Map<String, Object> verdict(double value, String label, String quote) {
    return Map.of(
        "value",
        value,
        "label",
        label,
        "explanation",
        "As the stand-in sees it.",
        "evidence",
        List.of(Map.of("messageIndex", 1, "quote", quote)));
  }

  /** Adds an integration for it, and returns that one's id. */
  public String connect(Api api) {
    return connect(api, "", "key");
  }

  /** With a path after its address, and another key. */
  public String connect(Api api, String path, String key) {
    String url = "http://127.0.0.1:" + server.getAddress().getPort() + path;
    String body = Json.OWN.writeValueAsString(Map.of("type", type, "baseUrl", url, "apiKey", key));
    return api.post("/integrations", body).ok().path("id").asString();
  }

  /** The function may block, as a slow model does. */
  public StandInModel answering(Function<JsonNode, Answer> next) {
    answers = next;
    return this;
  }

  /** A whole reply. Content other than a string is written as JSON. */
  public Answer saying(Object content) {
    return ending(isOpenAi() ? "stop" : "end_turn", content);
  }

  /** A reply that ends for a reason, in the provider's own word. */
  public Answer ending(String reason, Object content) {
    String text = content instanceof String plain ? plain : Json.OWN.writeValueAsString(content);
    return isOpenAi()
        ? completion(reason, Map.of("role", "assistant", "content", text))
        : message(reason, Map.of("type", "text", "text", text));
  }

  public Answer calling(String tool, Map<String, ?> arguments) {
    String id = "call" + requests.size();
    var function = Map.of("name", tool, "arguments", Json.OWN.writeValueAsString(arguments));
    var call = Map.of("id", id, "type", "function", "function", function);
    return isOpenAi()
        ? completion("tool_calls", Map.of("role", "assistant", "tool_calls", List.of(call)))
        : message(
            "tool_use", Map.of("type", "tool_use", "id", id, "name", tool, "input", arguments));
  }

  /** An error in the provider's form. OpenAI gives the name as a code, and Anthropic as a type. */
  public Answer failing(int status, String name, String message) {
    return Answer.of(
        status,
        isOpenAi()
            ? Map.of(
                "error", Map.of("type", "invalid_request_error", "code", name, "message", message))
            : Map.of("type", "error", "error", Map.of("type", name, "message", message)));
  }

  /** Fails the test if a request broke the provider's rules, since Turnbook never shows which. */
  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
    assertThat(faults).as("the rules of %s that requests broke", type).isEmpty();
  }

  private boolean isOpenAi() {
    return type.equals("openai");
  }

  private static Answer completion(String reason, Map<String, ?> message) {
    return Answer.of(
        200,
        Map.of(
            "object", "chat.completion",
            "choices", List.of(Map.of("index", 0, "finish_reason", reason, "message", message)),
            "usage", Map.of("prompt_tokens", 400, "completion_tokens", 40)));
  }

  private static Answer message(String reason, Map<String, ?> block) {
    return Answer.of(
        200,
        Map.of(
            "type",
            "message",
            "role",
            "assistant",
            "content",
            List.of(block),
            "stop_reason",
            reason,
            "usage",
            Map.of("input_tokens", 400, "output_tokens", 40)));
  }

  private Answer answer(HttpExchange exchange) {
    Headers headers = exchange.getRequestHeaders();
    String key = headers.getFirst(isOpenAi() ? "Authorization" : "x-api-key");
    if (key == null || key.endsWith(WRONG_KEY) || key.startsWith("Bearer ") != isOpenAi()) {
      return failing(
          401, isOpenAi() ? "invalid_api_key" : "authentication_error", "Wrong key: " + key);
    }
    String route = exchange.getRequestMethod() + ' ' + exchange.getRequestURI().getPath();
    if (!isOpenAi() && !"2023-06-01".equals(headers.getFirst("anthropic-version"))) {
      return refuse(List.of("anthropic-version is missing"));
    }
    if (route.equals(isOpenAi() ? "GET /models" : "GET /v1/models")) {
      return Answer.of(200, Map.of("data", List.of(Map.of("id", "m"))));
    }
    if (!route.equals(isOpenAi() ? "POST /chat/completions" : "POST /v1/messages")) {
      return failing(404, "not_found_error", "Not found");
    }
    if (!"application/json".equals(headers.getFirst("Content-Type"))) {
      return refuse(List.of("Content-Type must be application/json"));
    }
    JsonNode request = Json.OWN.readTree(exchange.getRequestBody());
    requests.add(request);
    List<String> broken =
        isOpenAi() ? ModelRules.ofOpenAi(request) : ModelRules.ofAnthropic(request);
    return broken.isEmpty() ? answers.apply(request) : refuse(broken);
  }

  private Answer refuse(List<String> broken) {
    faults.addAll(broken);
    return failing(400, "invalid_request_error", broken.toString());
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Answer answer = answer(exchange);
      byte[] body = Json.OWN.writeValueAsBytes(answer.body);
      answer.headers.forEach(exchange.getResponseHeaders()::add);
      exchange.sendResponseHeaders(answer.status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
