package dev.turnbook.cli.demo;

import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Role;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.Span;
import java.time.Instant;
import java.util.List;

/** Writes one made-up turn as the trace that an agent with GenAI instrumentation would send. */
final class SampleTurn {
  private final SampleTrace trace;
  private final Span.Builder root;
  private Span.Builder latest;

  SampleTurn(String agent, Instant start) {
    trace = new SampleTrace(start);
    root = trace.root("invoke_agent " + agent);
    latest = root;
    SampleTrace.set(root, "gen_ai.operation.name", "invoke_agent");
    SampleTrace.set(root, "gen_ai.agent.name", agent);
  }

  SampleTurn with(String key, String value) {
    SampleTrace.set(root, key, value);
    return this;
  }

  SampleTurn in(String chat) {
    return with("gen_ai.conversation.id", chat);
  }

  SampleTurn asked(String question) {
    return with("gen_ai.input.messages", messages(Role.USER, question));
  }

  SampleTurn model(long inputTokens, long outputTokens) {
    latest = trace.model(root, inputTokens, outputTokens);
    return this;
  }

  SampleTurn retrieval(String query, String documents, long millis) {
    latest = trace.step(root, "retrieval", "help-pages", millis);
    SampleTrace.set(latest, "gen_ai.retrieval.query.text", query);
    SampleTrace.set(latest, "gen_ai.retrieval.documents", documents);
    return this;
  }

  SampleTurn tool(String name, String arguments, String result, long millis) {
    latest = trace.tool(root, name, arguments, millis);
    SampleTrace.set(latest, "gen_ai.tool.call.result", result);
    return this;
  }

  SampleTurn failingTool(String name, String arguments, String error, long millis) {
    latest = trace.tool(root, name, arguments, millis);
    SampleTrace.fail(latest, error);
    return this;
  }

  /** Judges the latest step. */
  SampleTurn scored(String name, double value, String explanation) {
    SampleTrace.set(latest, "gen_ai.evaluation.name", name);
    SampleTrace.attribute(latest, "gen_ai.evaluation.score.value").setDoubleValue(value);
    SampleTrace.set(latest, "gen_ai.evaluation.explanation", explanation);
    return this;
  }

  ExportTraceServiceRequest replies(String reply) {
    return with("gen_ai.output.messages", messages(Role.ASSISTANT, reply)).ends();
  }

  ExportTraceServiceRequest fails(String error) {
    SampleTrace.fail(root, error);
    return ends();
  }

  ExportTraceServiceRequest ends() {
    trace.endAfter(root, 0);
    return trace.request();
  }

  private static String messages(Role role, String text) {
    return Json.OWN.writeValueAsString(List.of(Message.of(role, text)));
  }
}
