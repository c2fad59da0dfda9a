package dev.turnbook.command.ingest.receiver;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.TestSpan.aSpan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.reader.otlp.OtlpEncoding;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class LogEventsTest {
  private final Api api = TestServer.shared().newWorkspace();
  private final TestSpan call =
      aSpan("chat").with("gen_ai.operation.name", "chat").with("session.id", "chat");
  private final String question =
      record("gen_ai.user.message", "{'key':'content','value':{'stringValue':'q'}}");
  private final String reply =
      record(
          "gen_ai.choice",
          "{'key':'message','value':{'kvlistValue':{'values':[{'key':'content','value':{'stringValue':'a'}}]}}}");

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eventsJoinTheirSpanInEitherOrderAndCountOnce(boolean logsFirst) {
    if (!logsFirst) {
      api.send(call);
    }
    sendLogs("/traces/v1/logs", reply);
    sendLogs("/v1/logs", question);
    sendLogs("/v1/logs", question);
    assertThat(api.stat("heldSpans")).isZero();
    api.send(call);

    assertThat(exchanges(api.read("chat"))).containsExactly("q>a");
    assertThat(api.stat("spans")).isEqualTo(1);
    assertThat(
            api.get("/traces/" + call.traceId())
                .ok()
                .at("/resourceSpans/0/scopeSpans/0/spans/0/events")
                .valueStream()
                .map(event -> event.path("name").asString()))
        .containsExactly("gen_ai.user.message", "gen_ai.choice");
  }

  @Test
  void eventsThatNameTheirChatMakeNoTurnWithoutTheirSpan() {
    api.post(
            "/v1/logs",
            request(question)
                .replace(
                    "\"scopeLogs\"",
                    "\"resource\":{\"attributes\":[{\"key\":\"session.id\",\"value\":{\"stringValue\":\"chat\"}}]},\"scopeLogs\""))
        .ok();
    assertThat(api.find("chat")).isEmpty();

    api.send(call);

    assertThat(exchanges(api.read("chat"))).containsExactly("q>");
  }

  @Test
  void otherLogsAreAcknowledgedAndDropped() {
    assertThat(sendLogs("/v1/logs", record("app.login", ""))).isEmpty();
    api.send(call);

    assertThat(api.get("/traces/" + call.traceId()).text()).doesNotContain("app.login");
  }

  @Test
  void eventsOfNoSpanAreCountedAsRejected() {
    String stray = question.replace(call.spanId(), "");

    assertThat(sendLogs("/v1/logs", stray, stray, reply).path("partialSuccess").toString())
        .isEqualTo(
            "{\"rejectedLogRecords\":\"2\",\"errorMessage\":\"2 GenAI log records had an invalid trace id or span id\"}");
  }

  @Test
  void tracesAreNoLogs() {
    var traces = TestSpan.request(List.of(aSpan("")));

    assertThat(api.call("POST", "/v1/logs", OtlpEncoding.JSON.write(traces)).refusal())
        .startsWith("400")
        .contains("resourceLogs");
    assertThat(
            api.call(
                    "POST",
                    "/v1/logs",
                    traces.toByteArray(),
                    "Content-Type",
                    "application/x-protobuf")
                .status())
        .isEqualTo(400);
  }

  private JsonNode sendLogs(String path, String... records) {
    return api.post(path, request(records)).ok();
  }

  private static String request(String... records) {
    return "{\"resourceLogs\":[{\"scopeLogs\":[{\"logRecords\":[%s]}]}]}"
        .formatted(String.join(",", records));
  }

  private String record(String name, String bodyField) {
    return "{'traceId':'%s','spanId':'%s','timeUnixNano':'1','attributes':[{'key':'event.name','value':{'stringValue':'%s'}}],'body':{'kvlistValue':{'values':[%s]}}}"
        .formatted(call.traceId(), call.spanId(), name, bodyField)
        .replace('\'', '"');
  }
}
