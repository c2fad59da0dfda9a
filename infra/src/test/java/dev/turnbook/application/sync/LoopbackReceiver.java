package dev.turnbook.application.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Takes webhooks on a free loopback port. */
public final class LoopbackReceiver implements AutoCloseable {
  public final List<Call> calls = new CopyOnWriteArrayList<>();
  public volatile HttpHandler answer = status(204);

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  public record Call(String path, HttpHeaders headers, String body) {
    public String id() {
      return headers.firstValue("webhook-id").orElseThrow();
    }

    List<String> conversations() {
      return Json.OWN.readTree(body).at("/data/items").findValuesAsString("id");
    }
  }

  public LoopbackReceiver() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          HttpHandler chosen = answer;
          calls.add(
              new Call(
                  exchange.getRequestURI().getPath(),
                  HttpHeaders.of(exchange.getRequestHeaders(), (name, value) -> true),
                  new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
          chosen.handle(exchange);
        });
    server.start();
  }

  public static HttpHandler status(int status) {
    return exchange -> {
      exchange.sendResponseHeaders(status, -1);
      exchange.close();
    };
  }

  public String host() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  List<String> conversations() {
    return calls.stream().flatMap(call -> call.conversations().stream()).toList();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
