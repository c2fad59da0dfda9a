package dev.turnbook.command.ingest.receiver;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aSpan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.json.Json;
import io.opentelemetry.api.common.Value;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.exporter.otlp.http.trace.OtlpHttpSpanExporter;
import io.opentelemetry.exporter.otlp.logs.OtlpGrpcLogRecordExporter;
import io.opentelemetry.exporter.otlp.trace.OtlpGrpcSpanExporter;
import io.opentelemetry.sdk.logs.SdkLoggerProvider;
import io.opentelemetry.sdk.logs.export.SimpleLogRecordProcessor;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** OpenTelemetry's own SDK and exporter against the running application. */
class JavaExporterTest {
  private final Api api = TestServer.shared().newWorkspace();
  private final String grpcUrl = "http://127.0.0.1:" + TestServer.shared().grpcPort();

  @ParameterizedTest
  @CsvSource({"http,none", "http,gzip", "grpc,none", "grpc,gzip"})
  void anExportedTurnBecomesAConversation(String transport, String compression) {
    exportATurn(
        transport.equals("grpc")
            ? OtlpGrpcSpanExporter.builder()
                .setEndpoint(grpcUrl)
                .addHeader("Authorization", "Bearer " + api.key())
                .setCompression(compression)
                .build()
            : OtlpHttpSpanExporter.builder()
                .setEndpoint(api.url() + "/v1/traces")
                .addHeader("Authorization", "Bearer " + api.key())
                .setCompression(compression)
                .build());

    JsonNode conversation = api.read("chat");
    assertThat(exchanges(conversation)).containsExactly("Größe 42?>In stock 🧦");
    assertThat(conversation.at("/turns/0/steps/0/output").toString()).isEqualTo("{\"left\":3}");
    assertThat(conversation.at("/usage/inputTokens").asLong()).isEqualTo(61);
  }

  @Test
  void aLogEventOverGrpcGivesItsSpanWords() {
    TestSpan call = aSpan("chat").with("gen_ai.operation.name", "chat").with("session.id", "chat");
    api.send(call);
    var exporter =
        OtlpGrpcLogRecordExporter.builder()
            .setEndpoint(grpcUrl)
            .addHeader("Authorization", "Bearer " + api.key())
            .build();
    try (var provider =
        SdkLoggerProvider.builder()
            .addLogRecordProcessor(SimpleLogRecordProcessor.create(exporter))
            .build()) {
      var span =
          Span.wrap(
              SpanContext.create(
                  call.traceId(), call.spanId(), TraceFlags.getSampled(), TraceState.getDefault()));
      provider
          .get("shop")
          .logRecordBuilder()
          .setContext(Context.root().with(span))
          .setEventName("gen_ai.user.message")
          .setBody(Value.of(Map.of("content", Value.of("Hello"))))
          .emit();
      assertThat(provider.forceFlush().join(30, TimeUnit.SECONDS).isSuccess()).isTrue();
    }

    assertThat(exchanges(api.read("chat"))).containsExactly("Hello>");
  }

  private static void exportATurn(SpanExporter exporter) {
    try (SdkTracerProvider provider =
        SdkTracerProvider.builder()
            .addSpanProcessor(SimpleSpanProcessor.create(exporter))
            .build()) {
      Tracer tracer = provider.get("shop");
      Span turn =
          tracer
              .spanBuilder("invoke_agent shop")
              .setAttribute("gen_ai.operation.name", "invoke_agent")
              .setAttribute("gen_ai.conversation.id", "chat")
              .setAttribute(
                  "gen_ai.input.messages", Json.OWN.writeValueAsString(List.of(user("Größe 42?"))))
              .startSpan();
      tracer
          .spanBuilder("execute_tool stock")
          .setParent(Context.root().with(turn))
          .setAttribute("gen_ai.operation.name", "execute_tool")
          .setAttribute("gen_ai.tool.name", "stock")
          .setAttribute("gen_ai.tool.call.result", "{\"left\":3}")
          .startSpan()
          .end();

      turn.setAttribute(
              "gen_ai.output.messages",
              Json.OWN.writeValueAsString(List.of(assistant("In stock 🧦"))))
          .setAttribute("gen_ai.usage.input_tokens", 61)
          .end();
      assertThat(provider.forceFlush().join(30, TimeUnit.SECONDS).isSuccess()).isTrue();
    }
  }
}
