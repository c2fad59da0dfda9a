package dev.turnbook.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.rpc.Status;
import dev.turnbook.command.http.body.BodyLimit;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceResponse;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Calls a server. What it refuses is thrown as a {@link Refusal}, and what would fail every call
 * alike as an {@link OperatorError}.
 */
public final class ApiClient {
  private static final int MAX_TRIES_WHILE_BUSY = 120;

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(10))
          .build();
  private final String url;
  private final String key;

  public ApiClient(String url, String key) {
    if (!isAddress(url)) {
      throw new OperatorError(
          "The server's address must look like http://127.0.0.1:4318, not " + url);
    }
    if (!CharMatcher.inRange(' ', '~').matchesAllOf(key)) {
      throw new OperatorError("The key has a character that no key has, such as a line break.");
    }
    this.url = url.replaceFirst("/+$", "");
    this.key = key;
  }

  /** Returns whether the conversation is new. */
  public boolean importTranscript(byte[] json) {
    HttpResponse<byte[]> answer = call(post("/conversations", OtlpEncoding.JSON, json));
    if (!json(answer).has("version")) {
      throw foreignAnswer(answer);
    }
    return answer.statusCode() == 201;
  }

  public ExportTraceServiceResponse send(ExportTraceServiceRequest request) {
    byte[] answer = call(post("/v1/traces", OtlpEncoding.PROTOBUF, request.toByteArray())).body();
    return OtlpEncoding.PROTOBUF.read(answer, ExportTraceServiceResponse.newBuilder()).build();
  }

  /**
   * A newly signed checkpoint. The server first checks its whole event log, which may take long.
   */
  public byte[] checkpoint() {
    return call(request("/audit/checkpoints")
            .timeout(Duration.ofHours(6))
            .POST(HttpRequest.BodyPublishers.noBody())
            .build())
        .body();
  }

  public JsonNode get(String pathAndQuery) {
    return json(call(request(pathAndQuery).build()));
  }

  /** Saves an answer in an existing file. An answer that is cut off is an error. */
  public HttpHeaders download(String pathAndQuery, Path file) {
    return call(
            request(pathAndQuery).timeout(Duration.ofHours(6)).build(),
            answer ->
                answer.statusCode() == 200
                    ? HttpResponse.BodySubscribers.mapping(
                        HttpResponse.BodySubscribers.ofFile(file), saved -> new byte[0])
                    : HttpResponse.BodySubscribers.ofByteArray())
        .headers();
  }

  /** Follows a list through all its pages. */
  public void forEachItem(String path, Consumer<JsonNode> action) {
    JsonNode page = get(path);
    page.path("items").forEach(action);
    while (page.hasNonNull("nextCursor")) {
      page = get(path + "?cursor=" + escape(page.path("nextCursor").asString()));
      page.path("items").forEach(action);
    }
  }

  public JsonNode create(String path, Object body) {
    return json(call(post(path, OtlpEncoding.JSON, Json.OWN.writeValueAsBytes(body))));
  }

  /** Posts a request that may take long. Empty if what the path names is not there. */
  public Optional<JsonNode> postIfFound(String path, Object body, Duration timeout) {
    HttpRequest request =
        HttpRequest.newBuilder(
                post(path, OtlpEncoding.JSON, Json.OWN.writeValueAsBytes(body)),
                (name, value) -> true)
            .timeout(timeout)
            .build();
    HttpResponse<byte[]> response = exchange(request, HttpResponse.BodyHandlers.ofByteArray());
    return response.statusCode() == 404 ? Optional.empty() : Optional.of(json(accepted(response)));
  }

  /** The address of one of the web app's pages. */
  public String page(String path) {
    return url + "/app" + path;
  }

  public JsonNode replace(String path, byte[] json) {
    return json(call(withBody("PUT", path, OtlpEncoding.JSON, json)));
  }

  public JsonNode change(String path, Object body) {
    return json(call(withBody("PATCH", path, OtlpEncoding.JSON, Json.OWN.writeValueAsBytes(body))));
  }

  public JsonNode delete(String path) {
    return json(call(request(path).DELETE().build()));
  }

  /** Escapes text for a segment of a path, or a value in a query. */
  public static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private static boolean isAddress(String url) {
    try {
      URI address = new URI(url);
      return url.matches("https?://[^?#@]+")
          && address.getHost() != null
          && address.getPort() <= 0xFFFF;
    } catch (URISyntaxException e) {
      return false;
    }
  }

  private HttpRequest post(String path, OtlpEncoding encoding, byte[] body) {
    return withBody("POST", path, encoding, body);
  }

  private HttpRequest withBody(String method, String path, OtlpEncoding encoding, byte[] body) {
    if (encoding == OtlpEncoding.JSON && body.length > BodyLimit.STANDARD.bytes()) {
      throw BodyLimit.STANDARD.exceededBy("It");
    }
    return request(path)
        .header("Content-Type", encoding.mediaType())
        .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
        .build();
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(url + path))
        .header("Authorization", "Bearer " + key)
        .timeout(Duration.ofMinutes(2));
  }

  private HttpResponse<byte[]> call(HttpRequest request) {
    return call(request, HttpResponse.BodyHandlers.ofByteArray());
  }

  private HttpResponse<byte[]> call(HttpRequest request, HttpResponse.BodyHandler<byte[]> body) {
    return accepted(exchange(request, body));
  }

  private HttpResponse<byte[]> accepted(HttpResponse<byte[]> response) {
    int status = response.statusCode();
    if (status / 100 == 2) {
      // A web page, such as a proxy's sign-in, must not pass for a receipt or an export.
      if (contentType(response).startsWith("text/html")) {
        throw foreignAnswer(response);
      }
      return response;
    }
    if (status == 400 || status == 410 || status == 413) {
      throw Refusal.invalid(detail(response));
    }
    throw new OperatorError("%s answered %d: %s".formatted(url, status, detail(response)));
  }

  private HttpResponse<byte[]> exchange(
      HttpRequest request, HttpResponse.BodyHandler<byte[]> body) {
    AtomicBoolean begun = new AtomicBoolean();
    HttpResponse.BodyHandler<byte[]> noting =
        answer -> {
          begun.set(answer.statusCode() == 200);
          return body.apply(answer);
        };
    try {
      HttpResponse<byte[]> response = http.send(request, noting);
      for (int tries = 1; response.statusCode() == 503 && tries < MAX_TRIES_WHILE_BUSY; tries++) {
        TimeUnit.SECONDS.sleep(1);
        response = http.send(request, noting);
      }
      return response;
    } catch (IOException e) {
      if (begun.get()) {
        throw new OperatorError("The answer from %s was cut off (%s).".formatted(url, e), e);
      }
      throw new OperatorError(
          "No answer from %s (%s). Is the server running? Give another with --url."
              .formatted(url, e),
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new OperatorError("Interrupted", e);
    }
  }

  private JsonNode json(HttpResponse<byte[]> response) {
    try {
      return Json.OWN.readTree(response.body());
    } catch (JacksonException e) {
      throw foreignAnswer(response);
    }
  }

  private OperatorError foreignAnswer(HttpResponse<byte[]> response) {
    return new OperatorError(
        "%s answered %d, but not as Turnbook does. Give another server with --url."
            .formatted(url, response.statusCode()));
  }

  private static String contentType(HttpResponse<byte[]> response) {
    return response.headers().firstValue("Content-Type").orElse("");
  }

  private String detail(HttpResponse<byte[]> response) {
    String type = contentType(response);
    if (type.startsWith("application/problem+json")) {
      return json(response).path("detail").asString();
    }
    return OtlpEncoding.of(type)
        .filter(OtlpEncoding.PROTOBUF::equals)
        .map(encoding -> encoding.read(response.body(), Status.newBuilder()).getMessage())
        .orElse("the answer is not one of Turnbook's");
  }
}
