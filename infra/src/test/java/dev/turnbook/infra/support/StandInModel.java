package dev.turnbook.infra.support;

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

/** A server on loopback that answers as a provider of models would. No real model is run. */
public final class StandInModel implements AutoCloseable {
  /** An HTTP answer. */
  public record Answer(int status, Object body, Map<String, String> headers) {
    public static Answer of(int status, Object body) {
      return new Answer(status, body, Map.of());
    }
  }

  public final List<JsonNode> requests = new CopyOnWriteArrayList<>();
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
    server.createContext(isOpenAi() ? "/chat/completions" : "/v1/messages", this::answer);
    server.setExecutor(threads);
    server.start();
  }

  public static Map<String, Object> verdict(double value, String label, String quote) {
    return Map.of(
        "value", value,
        "label", label,
        "explanation", "As the stand-in sees it.",
        "evidence", List.of(Map.of("messageIndex", 1, "quote", quote)));
  }

  /** Adds an integration for it, and returns that one's id. */
  public String connect(Api api) {
    String url = "http://127.0.0.1:" + server.getAddress().getPort();
    String body = Json.OWN.writeValueAsString(Map.of("type", type, "baseUrl", url, "apiKey", "key"));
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
        : message("tool_use", Map.of("type", "tool_use", "id", id, "name", tool, "input", arguments));
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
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
            "type", "message",
            "role", "assistant",
            "content", List.of(block),
            "stop_reason", reason,
            "usage", Map.of("input_tokens", 400, "output_tokens", 40)));
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      JsonNode request = Json.OWN.readTree(exchange.getRequestBody());
      requests.add(request);
      Answer answer = answers.apply(request);
      byte[] body = Json.OWN.writeValueAsBytes(answer.body);
      answer.headers.forEach(exchange.getResponseHeaders()::add);
      exchange.sendResponseHeaders(answer.status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
