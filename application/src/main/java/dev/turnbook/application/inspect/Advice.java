package dev.turnbook.application.inspect;

import dev.turnbook.reader.span.ReceivedSpan;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Says which setting makes an instrumentation name the chat or capture messages. */
final class Advice {
  /** {@code scope} is matched against the name of a span's instrumentation scope. */
  private record Framework(String scope, String chat, String content) {}

  private static final String HAYSTACK = "haystack";

  private static final Framework ANY =
      new Framework(
          ".*",
          "Set gen_ai.conversation.id or session.id on a span of each trace, or on the resource.",
          "Turn on content capture (OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=true), or set gen_ai.input.messages and gen_ai.output.messages on the turn's span.");

  private static final List<Framework> FRAMEWORKS =
      List.of(
          new Framework(
              "@opentelemetry/instrumentation-openai|.*openai_v2",
              ANY.chat,
              "This instrumentation sends messages as logs: set OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=true, and export logs to /v1/logs. For inspect, give the logs' file too."),
          new Framework(
              ".*openinference.*",
              "Run the call inside using_session(id) in Python, or setSession(context, {sessionId}) in JavaScript.",
              "Unset OPENINFERENCE_HIDE_INPUTS and OPENINFERENCE_HIDE_OUTPUTS."),
          new Framework(
              ".*traceloop.*",
              "Set the association property session_id.",
              "Set TRACELOOP_TRACE_CONTENT=true."),
          new Framework(
              "langfuse.*",
              "Set sessionId with propagateAttributes (session_id with propagate_attributes in Python).",
              "Give the outermost observation an input and an output."),
          new Framework(
              "langsmith.*",
              "Put session_id or thread_id in the run's metadata.",
              "Unset LANGSMITH_HIDE_INPUTS and LANGSMITH_HIDE_OUTPUTS."),
          new Framework(
              "ai|gen_ai",
              "Put sessionId in the call's telemetry metadata (AI SDK 5) or runtime context (7).",
              "Leave recordInputs and recordOutputs on in the call's telemetry settings."),
          new Framework(
              "pydantic-ai", ANY.chat, "Set include_content=True in InstrumentationSettings."),
          new Framework(
              "gcp\\.vertex\\.agent", ANY.chat, "Set ADK_CAPTURE_MESSAGE_CONTENT_IN_SPANS=true."),
          new Framework(
              "com\\.anthropic\\.claude_code.*",
              "Unset OTEL_METRICS_INCLUDE_SESSION_ID, so that the spans have session.id.",
              "Set OTEL_LOG_USER_PROMPTS=1, and export logs to /v1/logs for the replies."),
          new Framework(
              "strands[.-].*",
              "Give the agent the trace attribute session.id.",
              "On AgentCore the messages travel as logs: export logs to /v1/logs too."),
          new Framework(
              "logfire.*",
              "Set gen_ai.conversation.id on the turn's span, since Logfire scrubs session.id.",
              ANY.content),
          new Framework(
              HAYSTACK,
              ANY.chat,
              "Set HAYSTACK_CONTENT_TRACING_ENABLED=true before Haystack is imported."),
          new Framework("livekit-agents", ANY.chat, "Unset LIVEKIT_TELEMETRY_ALLOW_PII=false."));

  private Advice() {}

  static List<String> toNameTheChat(List<ReceivedSpan> spans) {
    return advice(spans, Framework::chat);
  }

  static List<String> toCaptureContent(List<ReceivedSpan> spans) {
    return advice(spans, Framework::content);
  }

  private static List<String> advice(List<ReceivedSpan> spans, Function<Framework, String> topic) {
    Set<String> scopes = spans.stream().map(Advice::scope).collect(Collectors.toSet());
    List<String> advice =
        FRAMEWORKS.stream()
            .filter(framework -> scopes.stream().anyMatch(scope -> scope.matches(framework.scope)))
            .map(topic)
            .distinct()
            .toList();
    return advice.isEmpty() ? List.of(topic.apply(ANY)) : advice;
  }

  /** Haystack writes through the app's own tracer, so it is known only by its spans' names. */
  private static String scope(ReceivedSpan span) {
    return span.name().startsWith(HAYSTACK + ".") ? HAYSTACK : span.origin().scopeName();
  }
}
