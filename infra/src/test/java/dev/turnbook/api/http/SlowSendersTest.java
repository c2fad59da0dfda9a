package dev.turnbook.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SlowSendersTest {
  private static final int MORE_THAN_THREADS = 210;

  private final Api api = TestServer.shared().newWorkspace();
  private final List<Socket> lines = new ArrayList<>();

  @AfterEach
  void hangUp() throws IOException {
    for (Socket line : lines) {
      line.close();
    }
  }

  @Test
  void bodiesThatAreStillComingHoldNoThread() throws IOException {
    for (int i = 0; i < MORE_THAN_THREADS; i++) {
      begin("/v1/traces", api.key(), "application/json");
    }

    api.send(TestSpan.aTurn("chat", "q", "a"));

    for (Socket line : lines) {
      line.getOutputStream().write('}');
      assertThat(status(line)).isEqualTo("HTTP/1.1 200");
    }
  }

  @Test
  void neitherDoTheBodiesOfRefusedRequests() throws IOException {
    for (int i = 0; i < MORE_THAN_THREADS; i++) {
      assertThat(status(begin("/v1/traces", "wrong", "application/json")))
          .isEqualTo("HTTP/1.1 401");
    }

    assertThat(api.get("/health").status()).isEqualTo(200);
  }

  @Test
  void aConnectionOutlivesARefusalThatCameBeforeItsBody() throws IOException {
    Socket line = begin("/v1/traces", "wrong", "application/json");
    assertThat(status(line)).isEqualTo("HTTP/1.1 401");

    line.getOutputStream()
        .write(
            "}GET /health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
                .getBytes(UTF_8));

    assertThat(new String(line.getInputStream().readAllBytes(), UTF_8)).contains("HTTP/1.1 200");
  }

  @Test
  void aConnectionEndsWithARequestInChunks() throws IOException {
    Socket line = open("/v1/traces", "wrong", "Transfer-Encoding: chunked", "2\r\n{}\r\n0\r\n\r\n");

    assertThat(new String(line.getInputStream().readAllBytes(), UTF_8))
        .startsWith("HTTP/1.1 401")
        .contains("Connection: close");
  }

  @Test
  void aBodyLabelledAsAFormIsNotTakenForTheQuery() {
    api.send(TestSpan.aTurn("chat", "q", "a"));

    Api.Reply found =
        api.post(
            "/conversations/lookup?consistent=true",
            "{\"externalId\":\"chat\"}",
            "Content-Type",
            "application/x-www-form-urlencoded");

    assertThat(found.status()).isEqualTo(200);
  }

  @Test
  void unfinishedFormsLeaveThreadsForTheRest() throws IOException {
    for (int i = 0; i < MORE_THAN_THREADS; i++) {
      begin("/app/sign-in", "", "application/x-www-form-urlencoded");
    }

    assertThat(status(lines.get(lines.size() - 1))).isEqualTo("HTTP/1.1 503");
    assertThat(api.get("/health").status()).isEqualTo(200);
  }

  /** Sends the first of a body's two bytes. */
  private Socket begin(String path, String key, String type) throws IOException {
    return open(path, key, "Content-Type: " + type + "\r\nContent-Length: 2", "{");
  }

  private Socket open(String path, String key, String headers, String body) throws IOException {
    Socket line = new Socket(api.url().getHost(), api.url().getPort());
    lines.add(line);
    line.setSoTimeout(30_000);
    line.getOutputStream()
        .write(
            String.join(
                    "\r\n",
                    "POST " + path + " HTTP/1.1",
                    "Host: localhost",
                    "Authorization: Bearer " + key,
                    headers,
                    "",
                    body)
                .getBytes(UTF_8));
    return line;
  }

  private static String status(Socket line) throws IOException {
    return new String(line.getInputStream().readNBytes(12), UTF_8);
  }
}
