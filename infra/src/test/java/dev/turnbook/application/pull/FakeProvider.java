package dev.turnbook.application.pull;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A provider's API on a free loopback port, with small pages. */
abstract class FakeProvider implements AutoCloseable {
  static final int PAGE = 2;

  final List<Call> calls = new CopyOnWriteArrayList<>();

  /** Gives null to let the provider answer as usual. */
  volatile Function<Call, Answer> interference = call -> null;

  /** As a server that does not know the filter would. */
  volatile boolean ignoresFilters;

  /** The most observations or runs in an answer. */
  volatile int pageRows = PAGE;

  final List<ObjectNode> rows = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  record Call(String path, Map<String, String> query, Headers headers, JsonNode body) {}

  /** Headers are names and values in turn. */
  record Answer(int status, Object body, List<String> headers) {
    static Answer ok(Object body) {
      return new Answer(200, body, List.of());
    }

    static Answer status(int status, String... headers) {
      return new Answer(status, "<html>no</html>", List.of(headers));
    }
  }

  FakeProvider() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  abstract Answer answer(Call call);

  /** The body of the request that connects it. */
  abstract Map<String, String> connection();

  /** Adds a trace of a root, a model call and a tool call. Only the root names the chat. */
  abstract void addTurn(String chat, Instant at, String question, String reply);

  /** Leaves the tool calls out from now on. */
  void dropTools() {
    rows.removeIf(row -> row.path("name").asString().equals("check_order"));
  }

  /** Takes requests and never answers them. */
  void hang() {
    interference =
        call -> {
          try {
            new CountDownLatch(1).await();
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
          return Answer.status(500);
        };
  }

  String host() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }

  static ObjectNode object(Map<String, ?> fields) {
    return Json.OWN.valueToTree(fields);
  }

  static <T> List<T> page(List<T> all, int from, int size) {
    return all.stream().skip(from).limit(size).toList();
  }

  /** It holds characters that a query must escape. */
  static String cursor(List<?> all, int next) {
    return next < all.size() ? "+/=" + next : null;
  }

  static int offset(String cursor) {
    return cursor == null ? 0 : Integer.parseInt(cursor.replace("+/=", ""));
  }

  private void handle(HttpExchange exchange) throws IOException {
    Map<String, String> query = new HashMap<>();
    for (String pair :
        requireNonNullElse(exchange.getRequestURI().getRawQuery(), "=").split("&", -1)) {
      String[] parts = pair.split("=", 2);
      query.put(parts[0], URLDecoder.decode(parts[1], UTF_8));
    }
    Call call =
        new Call(
            exchange.getRequestURI().getPath(),
            query,
            exchange.getRequestHeaders(),
            Json.OWN.readTree(exchange.getRequestBody().readAllBytes()));
    calls.add(call);
    Answer answer = Optional.ofNullable(interference.apply(call)).orElseGet(() -> answer(call));
    for (int i = 0; i < answer.headers.size(); i += 2) {
      exchange.getResponseHeaders().set(answer.headers.get(i), answer.headers.get(i + 1));
    }
    exchange.getResponseHeaders().set("Connection", "close");
    byte[] body =
        answer.body instanceof String text
            ? text.getBytes(UTF_8)
            : Json.OWN.writeValueAsBytes(answer.body);
    exchange.sendResponseHeaders(answer.status, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }
}
