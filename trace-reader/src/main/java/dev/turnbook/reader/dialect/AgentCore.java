package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.span.Attributes;
import dev.turnbook.reader.span.ReceivedSpan;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.Span;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Bedrock AgentCore, whose distribution of OpenTelemetry moves a span's content into the body of
 * one log record. This puts it back, so that the span's own dialect can read it.
 */
final class AgentCore {
  /**
   * Flattened messages leave their roles on the span. Those keys are dropped, since they cannot be
   * paired with the moved texts again.
   */
  private static final Pattern EMPTIED_MESSAGE =
      Pattern.compile("(gen_ai\\.(prompt|completion)|llm\\.(input|output)_messages)\\.");

  private static final Pattern GEN_AI_MESSAGES =
      Pattern.compile("\\[\\s*+\\{\\s*+(\"role\":\\s*+\"\\w++\",\\s*+)?\"parts\"");

  /**
   * One moved message. Text content was an attribute's value, and an object was an event's
   * attributes.
   */
  private record Moved(String role, AnyValue content) {
    boolean wasEvent() {
      return content.hasKvlistValue();
    }

    boolean has(String key) {
      return field(content, key).getValueCase() != AnyValue.ValueCase.VALUE_NOT_SET;
    }
  }

  private AgentCore() {}

  static List<ReceivedSpan> withMessages(List<ReceivedSpan> trace) {
    return trace.stream().allMatch(span -> body(span) == null)
        ? trace
        : trace.stream().map(AgentCore::withMessages).toList();
  }

  private static ReceivedSpan withMessages(ReceivedSpan span) {
    Attributes body = body(span);
    if (body == null) {
      return span;
    }
    List<Moved> input = moved(body.get("input"));
    List<Moved> output = moved(body.get("output"));
    Span.Builder mended = span.otlp().toBuilder();
    if (input.stream().anyMatch(Moved::wasEvent) || output.stream().anyMatch(Moved::wasEvent)) {
      restoreEvents(input, output, mended);
    } else {
      restoreAttributes(
          span.attributes(), texts(input, "user"), texts(output, "assistant"), mended);
    }
    return new ReceivedSpan(span.origin(), mended.build());
  }

  /**
   * AgentCore keeps only the last event of each name, so an assistant's or a tool's message in the
   * history may be from any turn, and is left out. A tool's own arguments have an id, and stay.
   */
  private static void restoreEvents(List<Moved> input, List<Moved> output, Span.Builder span) {
    for (Moved message : input) {
      if (message.wasEvent() && (!message.role().equals("tool") || message.has("id"))) {
        addEvent("gen_ai." + message.role() + ".message", message, span);
      }
    }
    for (Moved message : output) {
      if (message.has("message")) {
        addEvent("gen_ai.choice", message, span);
      }
    }
  }

  /**
   * Restores the input and the output. In the moved lists, a whole input or output precedes
   * flattened messages, and a completion precedes the history.
   */
  private static void restoreAttributes(
      Attributes remaining, List<String> asked, List<String> answered, Span.Builder span) {
    span.clearAttributes();
    for (KeyValue pair : remaining.pairs()) {
      if (!EMPTIED_MESSAGE.matcher(pair.getKey()).lookingAt()) {
        span.addAttributes(pair);
      }
    }
    if (!asked.isEmpty()) {
      boolean hadWholeInput = remaining.get("input.mime_type") != null;
      addAttribute("input", asked.get(hadWholeInput ? 0 : asked.size() - 1), remaining, span);
    }
    if (!answered.isEmpty()) {
      addAttribute("output", answered.get(0), remaining, span);
    }
  }

  private static void addAttribute(
      String side, String text, Attributes remaining, Span.Builder span) {
    String key = side + ".value";
    if (GEN_AI_MESSAGES.matcher(text).lookingAt()) {
      key = "gen_ai." + side + ".messages";
    } else if (remaining.get("traceloop.entity.name") != null) {
      key = "traceloop.entity." + side;
    }
    span.addAttributes(SpanMending.attribute(key, text));
  }

  private static void addEvent(String name, Moved message, Span.Builder span) {
    span.addEventsBuilder()
        .setName(name)
        .addAllAttributes(message.content().getKvlistValue().getValuesList());
  }

  private static @Nullable Attributes body(ReceivedSpan span) {
    for (int i = span.otlp().getEventsCount() - 1; i >= 0; i--) {
      Span.Event event = span.otlp().getEvents(i);
      if (event.getName().equals(LogEvents.MOVED_CONTENT)) {
        return new Attributes(event.getAttributesList());
      }
    }
    return null;
  }

  private static List<Moved> moved(@Nullable AnyValue side) {
    return side == null
        ? List.of()
        : field(side, "messages").getArrayValue().getValuesList().stream()
            .map(each -> new Moved(field(each, "role").getStringValue(), field(each, "content")))
            .toList();
  }

  private static List<String> texts(List<Moved> messages, String role) {
    return messages.stream()
        .filter(message -> message.role().equals(role) && message.content().hasStringValue())
        .map(message -> message.content().getStringValue())
        .toList();
  }

  /** An empty value where there is no such field. */
  private static AnyValue field(AnyValue object, String key) {
    return requireNonNullElse(
        new Attributes(object.getKvlistValue().getValuesList()).get(key),
        AnyValue.getDefaultInstance());
  }
}
