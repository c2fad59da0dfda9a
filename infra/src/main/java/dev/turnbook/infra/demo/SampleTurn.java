package dev.turnbook.infra.demo;

import com.google.protobuf.ByteString;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Role;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.resource.v1.Resource;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.ScopeSpans;
import io.opentelemetry.proto.trace.v1.Span;
import io.opentelemetry.proto.trace.v1.Status;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Writes one made-up turn as the trace that an agent with GenAI instrumentation would send. */
final class SampleTurn {
  private static final Duration STEP = Duration.ofMillis(400);

  private final SecureRandom random = new SecureRandom();
  private final List<Span> steps = new ArrayList<>();
  private final Span.Builder root;
  private Instant now;

  SampleTurn(String chat, Instant start, String question) {
    now = start;
    root = span(id(16), "invoke_agent", "bike-shop");
    set(root, "gen_ai.conversation.id", chat);
    set(root, "gen_ai.input.messages", messages(Role.USER, question));
  }

  SampleTurn model(long inputTokens, long outputTokens) {
    Span.Builder step = step("chat", "sample-model");
    set(step, "gen_ai.request.model", "sample-model");
    step.addAttributesBuilder()
        .setKey("gen_ai.usage.input_tokens")
        .getValueBuilder()
        .setIntValue(inputTokens);
    step.addAttributesBuilder()
        .setKey("gen_ai.usage.output_tokens")
        .getValueBuilder()
        .setIntValue(outputTokens);
    return add(step);
  }

  SampleTurn retrieval(String query, String documents) {
    Span.Builder step = step("retrieval", "help-pages");
    set(step, "gen_ai.retrieval.query.text", query);
    set(step, "gen_ai.retrieval.documents", documents);
    return add(step);
  }

  SampleTurn tool(String name, String arguments, String result) {
    Span.Builder step = toolStep(name, arguments);
    set(step, "gen_ai.tool.call.result", result);
    return add(step);
  }

  SampleTurn failingTool(String name, String arguments, String error) {
    return add(toolStep(name, arguments).setStatus(error(error)));
  }

  ExportTraceServiceRequest replies(String reply) {
    set(root, "gen_ai.output.messages", messages(Role.ASSISTANT, reply));
    return request();
  }

  ExportTraceServiceRequest fails(String error) {
    root.setStatus(error(error));
    return request();
  }

  private ExportTraceServiceRequest request() {
    Resource.Builder resource = Resource.newBuilder();
    resource
        .addAttributesBuilder()
        .setKey("service.name")
        .getValueBuilder()
        .setStringValue("bike-shop");
    ScopeSpans.Builder scope =
        ScopeSpans.newBuilder().addAllSpans(steps).addSpans(root.setEndTimeUnixNano(nanos()));
    return ExportTraceServiceRequest.newBuilder()
        .addResourceSpans(ResourceSpans.newBuilder().setResource(resource).addScopeSpans(scope))
        .build();
  }

  private Span.Builder toolStep(String name, String arguments) {
    Span.Builder step = step("execute_tool", name);
    set(step, "gen_ai.tool.name", name);
    set(step, "gen_ai.tool.call.arguments", arguments);
    return step;
  }

  private Span.Builder step(String operation, String subject) {
    return span(root.getTraceId(), operation, subject).setParentSpanId(root.getSpanId());
  }

  private Span.Builder span(ByteString traceId, String operation, String subject) {
    Span.Builder span =
        Span.newBuilder()
            .setTraceId(traceId)
            .setSpanId(id(8))
            .setName(operation + ' ' + subject)
            .setStartTimeUnixNano(nanos());
    set(span, "gen_ai.operation.name", operation);
    return span;
  }

  private SampleTurn add(Span.Builder step) {
    now = now.plus(STEP);
    steps.add(step.setEndTimeUnixNano(nanos()).build());
    return this;
  }

  private long nanos() {
    return TimeUnit.MILLISECONDS.toNanos(now.toEpochMilli());
  }

  private ByteString id(int size) {
    byte[] id = new byte[size];
    random.nextBytes(id);
    return ByteString.copyFrom(id);
  }

  private static Status error(String message) {
    return Status.newBuilder()
        .setCode(Status.StatusCode.STATUS_CODE_ERROR)
        .setMessage(message)
        .build();
  }

  private static String messages(Role role, String text) {
    return Json.OWN.writeValueAsString(List.of(Message.of(role, text)));
  }

  private static void set(Span.Builder span, String key, String value) {
    span.addAttributesBuilder().setKey(key).getValueBuilder().setStringValue(value);
  }
}
