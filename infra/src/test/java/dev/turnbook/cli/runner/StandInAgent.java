package dev.turnbook.cli.runner;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;

/** An agent on loopback, which answers as a test tells it to. */
final class StandInAgent implements AutoCloseable {
  final List<JsonNode> requests = new CopyOnWriteArrayList<>();
  final List<Headers> headers = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  interface Conduct {
    void answer(JsonNode request, HttpExchange exchange) throws Exception;
  }

  StandInAgent(Conduct conduct) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            JsonNode request = Json.OWN.readTree(exchange.getRequestBody());
            requests.add(request);
            headers.add(exchange.getRequestHeaders());
            // Another test may have made the JDK read http.keepAlive before Agent sets it.
            exchange.getResponseHeaders().set("Connection", "close");
            conduct.answer(request, exchange);
          } catch (Exception e) {
            throw new IOException(e);
          }
        });
    server.setExecutor(threads);
    server.start();
  }

  static StandInAgent replying(UnaryOperator<String> toMessage) throws IOException {
    return new StandInAgent(
        (request, exchange) -> reply(exchange, toMessage.apply(message(request))));
  }

  static String message(JsonNode request) {
    return request.path("message").asString();
  }

  static void reply(HttpExchange exchange, String reply) throws IOException {
    send(exchange, 200, Json.OWN.writeValueAsBytes(Map.of("reply", reply)));
  }

  static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  List<String> messages() {
    return requests.stream().map(StandInAgent::message).toList();
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
