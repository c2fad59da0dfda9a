package dev.turnbook.infra.api;

class SlowSendersTest {
  private static final int MORE_THAN_THREADS = 210;

  private final Api api = TestServer.shared().newWorkspace();
  private final List<java.net.Socket> lines = new ArrayList<>();

  @org.junit.jupiter.api.AfterEach
  void hangUp() throws IOException {
    for (java.net.Socket line : lines) { line.close(); }
  }

  @Test
  void bodiesThatAreStillComingHoldNoThread() throws IOException {
    for (int i = 0; i < MORE_THAN_THREADS; i++) { begin("/v1/traces", api.key(), "application/json"); }

    api.send(TestSpan.aTurn("chat", "q", "a"));

    for (java.net.Socket line : lines) {
      line.getOutputStream().write('}');
      assertThat(status(line)).isEqualTo("HTTP/1.1 200");
    }
  }

  @Test
  void neitherDoTheBodiesOfRefusedRequests() throws IOException {
    for (int i = 0; i < MORE_THAN_THREADS; i++) {
      assertThat(status(begin("/v1/traces", "wrong", "application/json"))).isEqualTo("HTTP/1.1 401");
    }

    assertThat(api.get("/health").status()).isEqualTo(200);
  }

  @Test
  void unfinishedFormsLeaveThreadsForTheRest() throws IOException {
    for (int i = 0; i < MORE_THAN_THREADS; i++) { begin("/app/sign-in", "", "application/x-www-form-urlencoded"); }

    assertThat(status(lines.get(lines.size() - 1))).isEqualTo("HTTP/1.1 503");
    assertThat(api.get("/health").status()).isEqualTo(200);
  }

  /** Sends the first of a body's two bytes. */
  private java.net.Socket begin(String path, String key, String type) throws IOException {
    java.net.Socket line = new java.net.Socket(api.url().getHost(), api.url().getPort());
    lines.add(line);
    line.setSoTimeout(30_000);
    line.getOutputStream().write(String.join("\r\n", "POST " + path + " HTTP/1.1", "Host: localhost", "Authorization: Bearer " + key, "Content-Type: " + type, "Content-Length: 2", "", "{").getBytes(UTF_8));
    return line;
  }

  private static String status(java.net.Socket line) throws IOException {
    return new String(line.getInputStream().readNBytes(12), UTF_8);
  }
}
