package dev.turnbook.infra.monitoring;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.identity.Scope;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitoringTest {
  @TempDir Path folder;

  @Test
  void metricsShowTheBacklogAndTheLag() {
    try (TestServer server = new TestServer(folder)) {
      Api api = server.admin();
      server.stop("projection");
      api.importMessages("chat", user("q")).ok();
      server.stop("merging");
      api.sendWithoutWaiting(List.of(aTurn("chat", "q", "a")));

      assertThat(api.call("GET", "/metrics").text().lines())
          .contains(
              "turnbook_backlog_requests 1.0",
              "turnbook_projection_lag_events 2.0",
              "turnbook_set_aside_items 0.0");
    }
  }

  @Test
  void requestsAreCountedByRouteAndRefusedExportsByCause() {
    try (TestServer server = new TestServer(folder)) {
      Api api = server.admin();
      // Too long to have arrived with its headers, so the request is dispatched twice.
      api.sendWithoutWaiting(List.of(aTurn("chat", "q", "a").with("bulk", "x".repeat(1 << 20))));
      api.read("chat");
      api.call("GET", "/conversations/private-id");
      api.call("GET", "/private-path");
      api.call("PRIVATE", "/v1/traces");
      api.withKey("wrong").post("/v1/traces", "{}");
      api.post("/v1/logs/", "{");
      api.post("/conversations", "{");
      api.call("POST", "/traces", new byte[11 << 20]);

      await()
          .untilAsserted(
              () ->
                  assertThat(api.call("GET", "/metrics").text())
                      .containsPattern(countedOnce("POST", 200, "/traces"))
                      .containsPattern(countedOnce("POST", 413, "/traces"))
                      .containsPattern(countedOnce("POST", 401, "/v1/traces"))
                      .containsPattern(countedOnce("GET", 200, "/conversations/{id}"))
                      .containsPattern(countedOnce("GET", 404, "/conversations/{id}"))
                      .contains(
                          "turnbook_exports_refused_total{cause=\"key\"} 1.0",
                          "turnbook_exports_refused_total{cause=\"malformed\"} 1.0",
                          "turnbook_exports_refused_total{cause=\"too_large\"} 1.0",
                          "turnbook_exports_refused_total{cause=\"busy\"} 0.0")
                      .doesNotContainIgnoringCase("private"));
    }
  }

  private static String countedOnce(String method, int status, String route) {
    return "http_server_requests_seconds_count.*method=\"%s\".*status=\"%d\",uri=\"%s\"} 1\n"
        .formatted(method, status, Pattern.quote(route));
  }

  @Test
  void onlyTheOperatorsWorkspaceSeesTheServersMetrics() {
    TestServer server = TestServer.shared();

    assertThat(server.newWorkspace().call("GET", "/metrics").status()).isEqualTo(403);
    assertThat(server.keyOf("default", Scope.READ).call("GET", "/metrics").status()).isEqualTo(200);
  }

  @Test
  void aRequestInFlightIsAnsweredBeforeTheServerStops() throws IOException {
    TestServer server = new TestServer(folder);
    byte[] body = OtlpEncoding.JSON.write(TestSpan.request(List.of(aTurn("chat", "q", "a"))));
    URI url = server.admin().url();
    try (Socket socket = new Socket(url.getHost(), url.getPort())) {
      var answer = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      socket
          .getOutputStream()
          .write(
              "POST /traces HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer %s\r\nContent-Type: application/json\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n"
                  .formatted(TestServer.ADMIN_KEY, body.length)
                  .getBytes(UTF_8));
      assertThat(List.of(answer.readLine().strip(), answer.readLine()))
          .containsExactly("HTTP/1.1 100", "");

      CompletableFuture<Void> stopped = CompletableFuture.runAsync(server::close);
      await().until(() -> isRefused(url));
      socket.getOutputStream().write(body);

      assertThat(answer.readLine()).startsWith("HTTP/1.1 200");
      stopped.join();
    }
    try (TestServer restarted = new TestServer(folder)) {
      assertThat(restarted.admin().listed("")).containsExactly("chat");
    }
  }

  private static boolean isRefused(URI url) {
    try (Socket probe = new Socket(url.getHost(), url.getPort())) {
      return !probe.isConnected();
    } catch (IOException e) {
      return true;
    }
  }
}
