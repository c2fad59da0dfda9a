package dev.turnbook.cli.commands;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aSpan;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.turnbook.application.settings.Environment;
import dev.turnbook.infra.cli.Turnbook;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class LoadCommandsTest {
  private final Api api = TestServer.shared().newWorkspace();
  @TempDir Path folder;

  record Run(int exitCode, String out, List<String> errors) {}

  @Test
  void objectsArraysAndLinesAllImport() throws IOException {
    Run run =
        run(
            "import",
            file("one.json", "\uFEFF" + transcript("a").replace(",", ",\r\n")),
            file("many.json", '[' + transcript("b") + ',' + transcript("c") + ']'),
            file("lines.jsonl", transcript("d") + "\r\n\r\n" + transcript("a") + '\n'),
            Files.writeString(
                    folder.resolve("powershell.json"), transcript("e"), StandardCharsets.UTF_16)
                .toString());

    assertThat(run).isEqualTo(new Run(0, "Imported 6 transcripts (5 new, 1 replaced).", List.of()));
    assertThat(api.get("/conversations?externalId=e").text()).contains("\"price\":1.50");
  }

  @Test
  void providersMessagesAndCsvAreRecognised() throws IOException {
    String csv = file("desk.csv", "Ref,Role,Text\nc,Customer,Hello\nd,Robot,Beep\n");

    Run json =
        run(
            "import",
            file(
                "chats.jsonl",
                """
                {"session_id":"a","system":"Be kind.","messages":[{"role":"user","content":"Hi"}]}"""));
    Run rows = run("import", "--columns", "chat=Ref,time=", csv);

    assertThat(json).isEqualTo(new Run(0, "Imported 1 transcript (1 new, 0 replaced).", List.of()));
    assertThat(api.read("a").path("instructions").asString()).isEqualTo("Be kind.");
    assertThat(rows.out).isEqualTo("Imported 1 transcript (1 new, 0 replaced); 1 refusal.");
    assertThat(rows.errors).singleElement().asString().startsWith(csv + ":3: ").contains("Robot");
    assertThat(api.listed("")).containsExactlyInAnyOrder("a", "c");
  }

  @Test
  void eachRefusedLineIsReportedAndTheRestAreLoaded() throws IOException {
    String cut = transcript("x").substring(0, 40);
    String file =
        file(
            "chats.jsonl",
            String.join(
                "\n",
                transcript("a"),
                "{\"externalId\":\"b\"}",
                cut,
                transcript("c"),
                "oops",
                transcript("d"),
                cut));

    Run run = run("import", file, folder.resolve("missing.json").toString());

    assertThat(run.exitCode).isEqualTo(1);
    assertThat(run.out).isEqualTo("Imported 3 transcripts (3 new, 0 replaced); 5 refusals.");
    assertThat(run.errors)
        .map(
            line -> line.replace(folder + "/", "").replaceFirst("(JSON|missing\\b(?!\\.)).*", "$1"))
        .containsExactly(
            "chats.jsonl:2: messages is missing",
            "chats.jsonl:3: Not valid JSON",
            "chats.jsonl:5: Not a JSON",
            "chats.jsonl:7: Not valid JSON",
            "missing.json: No such file");
    assertThat(api.listed("")).containsExactlyInAnyOrder("a", "c", "d");
  }

  @Test
  void tracesAreSentFromJsonLinesAndGzippedProtobuf() throws IOException {
    Path packed = folder.resolve("spans.pb.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      TestSpan.request(List.of(aTurn("a", "q", "a"))).writeTo(out);
    }
    String lines =
        file(
            "spans.json",
            otlpJson(aTurn("b", "q", "a"))
                + '\n'
                + otlpJson(aTurn("c", "q", "a"), aSpan("bad").withId(new byte[8])));

    Run run = run("send", packed.toString(), lines);

    assertThat(run)
        .isEqualTo(
            new Run(
                1,
                "Sent 3 spans; 1 refusal.",
                List.of(lines + ":2: 1 span had an invalid trace id or span id")));
    assertThat(api.listed("")).containsExactlyInAnyOrder("a", "b", "c");
  }

  @Test
  void aFilePastTheServersLimitIsSentInParts() throws IOException {
    TestSpan[] spans =
        Stream.generate(() -> aTurn("chat", "q", "a").with("bulk", "x".repeat(4 << 20)))
            .limit(3)
            .toArray(TestSpan[]::new);

    assertThat(run("send", file("large.json", otlpJson(spans))).out).isEqualTo("Sent 3 spans.");
    assertThat(api.stat("turns")).isEqualTo(3);
  }

  @Test
  void aWrongKeyStopsAtOnce() throws IOException {
    Run run =
        run(
            "import",
            "--key",
            "wrong",
            file("chats.jsonl", transcript("a") + '\n' + transcript("b")));

    assertThat(run.exitCode).isEqualTo(1);
    assertThat(run.errors).singleElement().asString().contains("401", "key");
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://127.0.0.1/%", "http://127.0.0.1:99999", "http://[", "127.0.0.1"})
  void anAddressThatIsNoneIsRefusedInOneLine(String url) throws IOException {
    assertThat(run("import", "--url", url, file("chat.json", transcript("a"))).errors)
        .singleElement()
        .asString()
        .contains("address must look like");
  }

  @Test
  void aRefusedCheckpointIsExplainedInOneLine() {
    // The server answers this path with 400.
    assertThat(
            run("checkpoint", "--url", api.url() + "/%00", folder.resolve("new").toString()).errors)
        .singleElement()
        .asString()
        .startsWith("turnbook: ");
  }

  @ParameterizedTest
  @CsvSource({"200, text/html", "200, text/plain", "502, application/problem+json"})
  void anotherKindOfServerIsNamedInOneLine(int status, String type) throws IOException {
    HttpServer other =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    other.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getRequestBody().readAllBytes();
            exchange.getResponseHeaders().set("Content-Type", type);
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write("<h1>Sign in</h1>".getBytes(UTF_8));
          }
        });
    other.start();
    String url = "--url=http://127.0.0.1:" + other.getAddress().getPort();
    try {
      Run imported = run("import", url, file("chat.json", transcript("a")));

      assertThat(imported.out).startsWith("Imported 0");
      assertThat(List.of(imported, run("keys", "list", url)))
          .allSatisfy(
              run -> assertThat(run.errors).singleElement().asString().contains("not as Turnbook"));
    } finally {
      other.stop(0);
    }
  }

  private Run run(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        Turnbook.commandLine(
                new Environment(
                    Map.of("TURNBOOK_URL", api.url().toString(), "TURNBOOK_KEY", api.key())))
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(arguments);
    return new Run(
        exitCode,
        out.toString().strip(),
        err.toString().lines().filter(line -> !line.contains(" so far, ")).toList());
  }

  private String file(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content).toString();
  }

  private static String transcript(String chat) {
    return "{\"externalId\":\"%s\",\"metadata\":{\"price\":1.50},\"messages\":%s}"
        .formatted(chat, Json.OWN.writeValueAsString(List.of(user("q"))));
  }

  private static String otlpJson(TestSpan... spans) {
    return new String(OtlpEncoding.JSON.write(TestSpan.request(List.of(spans))), UTF_8);
  }

  @Test
  void readingGoesOnInsideAnArrayAfterABrokenItem() throws IOException {
    Run run =
        run(
            "import",
            file(
                "chats.json",
                String.join(
                    ",\n",
                    "[" + transcript("a"),
                    "{oops}",
                    transcript("b"),
                    transcript("c") + "]")));
    assertThat(run.out).isEqualTo("Imported 3 transcripts (3 new, 0 replaced); 1 refusal.");
  }

  @Test
  void aRequestWithNoSpansIsReported() throws IOException {
    assertThat(run("send", file("spans.json", "{\"resourceSpans\":[{\"scopespans\":[]}]}")).errors)
        .singleElement()
        .asString()
        .contains("holds no spans");
  }

  /** Recorded from OpenTelemetry's OpenAI instrumentation for JavaScript, against a mock model. */
  @ParameterizedTest
  @ValueSource(strings = {"otel-openai-logs", "otel-openai-logs-responses"})
  void logsGiveTheirSpansWords(String folder) throws IOException {
    Path recording = Path.of("src/test/resources/recordings", folder);
    JsonNode expected = Json.OWN.readTree(recording.resolve("expected.json"));
    try (Stream<Path> files = Files.list(recording)) {
      Run run =
          run(
              Stream.concat(
                      Stream.of("send"),
                      files
                          .map(Path::toString)
                          .filter(name -> !name.endsWith("expected.json"))
                          .sorted())
                  .toArray(String[]::new));
      assertThat(run.out).matches("Sent \\d+ spans and \\d+ log events.");
    }

    assertThat(exchanges(api.read(expected.path("externalId").asString())))
        .isEqualTo(exchanges(expected));
  }
}
