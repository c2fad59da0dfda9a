package dev.turnbook.command.ingest.receiver;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.TestSpan.aSpan;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import com.google.rpc.Status;
import dev.turnbook.command.http.body.BodyLimit;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.reader.otlp.OtlpEncoding;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceRequest;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SendingTracesTest {
  private static final String PROTOBUF = "application/x-protobuf";

  private final Api api = TestServer.shared().newWorkspace();

  @Test
  void everyPathEncodingAndCompressionIsTaken() throws IOException {
    int sent = 0;
    for (String path :
        List.of("/traces", "/traces/", "/traces/v1/traces", "/v1/traces", "/tracer/v1/traces")) {
      for (OtlpEncoding encoding : OtlpEncoding.values()) {
        for (String compression : List.of("identity", "gzip", "deflate", "zstd")) {
          byte[] body =
              pack(
                  compression,
                  encoding.write(
                      TestSpan.request(List.of(aTurn("chat", "q", "a").atMinute(sent++)))));

          Api.Reply reply =
              api.call(
                  "POST",
                  path,
                  body,
                  "Content-Type",
                  encoding.mediaType() + "; charset=utf-8",
                  "Content-Encoding",
                  compression);

          assertThat(List.of(reply.status(), reply.header("Content-Type"), reply.text()))
              .containsExactly(
                  200, encoding.mediaType(), encoding == OtlpEncoding.JSON ? "{}" : "");
        }
      }
    }
    assertThat(exchanges(api.read("chat"))).hasSize(sent);
  }

  @Test
  void onlyTraceAisPathTakesTheKeyInItsOwnHeader() {
    Api stranger = api.withKey(null);

    assertThat(stranger.post("/tracer/v1/traces", "{}", "X-Api-Key", api.key()).status())
        .isEqualTo(200);
    assertThat(stranger.post("/v1/traces", "{}", "X-Api-Key", api.key()).status()).isEqualTo(401);
  }

  @Test
  void spansThatCannotBeKeptAreCountedAndTheRestKept() {
    JsonNode answer =
        api.send(
            aTurn("chat", "q", "a"),
            aSpan("zeros").withId(new byte[8]),
            aSpan("short").withId(new byte[] {1}),
            aTurn("x".repeat(513), "q", "a"));

    assertThat(answer.at("/partialSuccess/rejectedSpans").asString()).isEqualTo("3");
    assertThat(answer.at("/partialSuccess/errorMessage").asString())
        .isEqualTo(
            "2 spans had an invalid trace id or span id; 1 span had a chat id or test id longer than 512 characters");
    assertThat(api.listed("")).containsExactly("chat");
  }

  @Test
  void aFullTraceStillTakesItsRootAndIsFlagged(@TempDir Path folder) {
    try (TestServer server = new TestServer(folder)) {
      Api own = server.admin();
      TestSpan root = aTurn("chat", "q", "a");
      List<TestSpan> children = Stream.generate(() -> root.child("step")).limit(50_003).toList();

      own.call(
          "POST", "/v1/traces", TestSpan.request(children).toByteArray(), "Content-Type", PROTOBUF);
      assertThat(own.stat("heldSpans")).isEqualTo(50_000);
      assertThat(own.get("/set-aside").ok().at("/items/0/cause").asString())
          .contains("50000 spans");
      assertThat(own.send(root.child("late"), root).at("/partialSuccess/errorMessage").asString())
          .startsWith("1 span had a trace past the limit of 50000 spans");

      JsonNode chat = own.read("chat");
      assertThat(exchanges(chat)).containsExactly("q>a");
      assertThat(chat.at("/turns/0/flags").toString()).contains("later spans are missing");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          not json                 | not valid JSON
          [1]                      | must be an object
          {"resourceSpans": 3}     | /resourceSpans must be an array
          {"resourceLogs": [{}]}   | has no resourceSpans
          """)
  void whatIsNoTraceRequestIsRefused(String body, String cause) {
    assertThat(api.post("/traces", body).refusal()).startsWith("400").contains(cause);
  }

  @Test
  void logsInProtobufAreRefusedWithAStatusInProtobuf() throws IOException {
    var logs = ExportLogsServiceRequest.newBuilder();
    logs.addResourceLogsBuilder().addScopeLogsBuilder().addLogRecordsBuilder().setTimeUnixNano(1);

    Api.Reply reply =
        api.call("POST", "/traces", logs.build().toByteArray(), "Content-Type", PROTOBUF);

    assertThat(reply.status()).isEqualTo(400);
    assertThat(Status.parseFrom(reply.body()).getMessage()).contains("not an OTLP trace request");
  }

  @ParameterizedTest
  @CsvSource({
    "1e+21,doubleValue,1.0E21",
    "10000000000000000000,doubleValue,1.0E19",
    "9223372036854775807,intValue,9223372036854775807"
  })
  void anIntValuePast64BitsIsKeptAsADouble(String sent, String field, double kept) {
    TestSpan root = aTurn("chat", "q", "a").with("size", 77);
    String body =
        new String(OtlpEncoding.JSON.write(TestSpan.request(List.of(root))), UTF_8)
            .replace("\"77\"", sent);

    api.post("/v1/traces", body).ok();

    assertThat(api.get("/traces/" + root.traceId()).ok().findValue(field).asDouble())
        .isEqualTo(kept);
  }

  @Test
  void emptyRequestsSucceed() {
    assertThat(api.post("/traces", "{}").status()).isEqualTo(200);
    assertThat(api.post("/traces", "", "Content-Type", PROTOBUF).status()).isEqualTo(200);
  }

  @Test
  void otherTypesAndCompressionsAreNamedInTheRefusal() {
    assertThat(api.post("/traces", "{}", "Content-Type", "text/plain").refusal())
        .startsWith("415 Content-Type");
    assertThat(api.post("/traces", "{}", "Content-Encoding", "br").refusal())
        .startsWith("415 Content-Encoding");
    assertThat(api.post("/traces", "{}", "Content-Encoding", "gzip").refusal())
        .startsWith("400 Content-Encoding says gzip");
  }

  @ParameterizedTest
  @ValueSource(strings = {"identity", "gzip", "deflate", "zstd"})
  void theSizeLimitHoldsBeforeAndAfterDecompression(String compression) throws IOException {
    byte[] atLimit = ("{}" + " ".repeat(BodyLimit.STANDARD.bytes() - 2)).getBytes(UTF_8);
    byte[] past = Arrays.copyOf(atLimit, atLimit.length + 1);

    assertThat(
            api.call("POST", "/traces", pack(compression, atLimit), "Content-Encoding", compression)
                .status())
        .isEqualTo(200);
    assertThat(
            api.call("POST", "/traces", pack(compression, past), "Content-Encoding", compression)
                .refusal())
        .startsWith("413")
        .contains("10 MiB");
  }

  @Test
  void aTraceReadsBackAsSentWhetherHeldOrNot() {
    TestSpan root =
        aTurn("chat", "q", "a").with("large", (1L << 53) + 1).withResource("service.name", "shop");
    TestSpan tool = root.tool("lookup");

    api.send(tool);
    assertThat(traceOf(root)).isEqualTo(TestSpan.request(List.of(tool)));
    api.send(root);
    assertThat(traceOf(root)).isEqualTo(TestSpan.request(List.of(root, tool)));
  }

  private ExportTraceServiceRequest traceOf(TestSpan span) {
    return OtlpEncoding.JSON
        .read(api.get("/traces/" + span.traceId()).body(), ExportTraceServiceRequest.newBuilder())
        .build();
  }

  private static byte[] pack(String compression, byte[] body) throws IOException {
    if (compression.equals("zstd")) {
      return Zstd.compress(body);
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (compression) {
          case "gzip" -> new GZIPOutputStream(packed);
          case "deflate" -> new DeflaterOutputStream(packed);
          default -> packed;
        }) {
      out.write(body);
    }
    return packed.toByteArray();
  }

  @Test
  void aResourceThatWouldBeStoredPastItsLimitIsRefused() {
    var request =
        TestSpan.request(List.of(aSpan("first").withResource("bulk", "x".repeat(1 << 20))))
            .toBuilder();
    var scope = request.getResourceSpansBuilder(0).getScopeSpansBuilder(0);
    scope.addAllSpans(Collections.nCopies(300, scope.getSpans(0)));
    assertThat(api.call("POST", "/traces", OtlpEncoding.JSON.write(request.build())).refusal())
        .startsWith("413 The resources");
  }

  @Test
  void aValueAtTheEdgeOfWhatIsReadStillReadsBack() {
    TestSpan root = aTurn("chat", "q", "a");
    api.send(root, root.tool("sum").with("gen_ai.tool.call.result", "[" + "7".repeat(998) + "e5]"));
    assertThat(api.read("chat").at("/turns/0/steps/0/output/0").isNumber()).isTrue();
  }
}
