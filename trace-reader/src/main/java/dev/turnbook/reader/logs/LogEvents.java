package dev.turnbook.reader.logs;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import dev.turnbook.reader.span.Attributes;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.payload.Sha256;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceRequest;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.logs.v1.LogRecord;
import io.opentelemetry.proto.logs.v1.ResourceLogs;
import io.opentelemetry.proto.logs.v1.ScopeLogs;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets log records travel as spans do. The records of one span in one request become the events of
 * a <i>carrier</i>: a made-up child of that span, whose id is the hash of its content. So they are
 * held, moved and deduplicated with their trace, and are joined to their span when it is read.
 */
public final class LogEvents {
  /** The event that holds a span's content, where AgentCore moved that into a record's body. */
  public static final String MOVED_CONTENT = "turnbook.moved-content";

  private static final Set<String> CLAUDE_CODE_EVENTS =
      Set.of(
          "claude_code.assistant_response", "claude_code.api_request", "claude_code.tool_result");

  private static final String CARRIER = "turnbook.log-events";

  /**
   * Senders give a model call's records the same millisecond. Among carriers that tie, the system
   * message goes first and the choice last.
   */
  private static final Comparator<ReceivedSpan> SENT_ORDER =
      Comparator.<ReceivedSpan>comparingLong(carrier -> carrier.otlp().getStartTimeUnixNano())
          .thenComparing(carrier -> !has(carrier, "gen_ai.system.message"))
          .thenComparing(carrier -> has(carrier, "gen_ai.choice"))
          .thenComparing(ReceivedSpan.BY_START);

  private LogEvents() {}

  /**
   * The carriers of a request's GenAI records. A carrier whose records name no span has invalid
   * ids.
   */
  public static List<ReceivedSpan> carriers(ExportLogsServiceRequest request) {
    var spans = ExportTraceServiceRequest.newBuilder();
    for (ResourceLogs resource : request.getResourceLogsList()) {
      ResourceSpans.Builder underResource =
          spans.addResourceSpansBuilder().setResource(resource.getResource());
      for (ScopeLogs scope : resource.getScopeLogsList()) {
        underResource
            .addScopeSpansBuilder()
            .setScope(scope.getScope())
            .addAllSpans(carriers(scope.getLogRecordsList()));
      }
    }
    return Spans.of(spans.build());
  }

  public static boolean isCarrier(ReceivedSpan span) {
    return isCarrier(span.otlp());
  }

  public static boolean isCarrier(Span span) {
    return span.getName().equals(CARRIER);
  }

  /** How many of these are the sender's own spans, and not carriers. */
  public static int countSpans(List<ReceivedSpan> spans) {
    int count = 0;
    for (ReceivedSpan span : spans) {
      count += isCarrier(span) ? 0 : 1;
    }
    return count;
  }

  /** One trace's spans with their log events added. Events whose span is missing are left out. */
  public static List<ReceivedSpan> joined(List<ReceivedSpan> trace) {
    if (countSpans(trace) == trace.size()) {
      return trace;
    }
    Map<String, List<Span.Event>> bySpan = new HashMap<>();
    trace.stream()
        .filter(LogEvents::isCarrier)
        .sorted(SENT_ORDER)
        .forEach(
            carrier ->
                bySpan
                    .computeIfAbsent(
                        requireNonNullElse(carrier.parentId(), ""), id -> new ArrayList<>())
                    .addAll(carrier.otlp().getEventsList()));
    return trace.stream()
        .filter(span -> !isCarrier(span))
        .map(
            span ->
                new ReceivedSpan(
                    span.origin(),
                    span.otlp().toBuilder()
                        .addAllEvents(bySpan.getOrDefault(span.id(), List.of()))
                        .build()))
        .toList();
  }

  private static List<Span> carriers(List<LogRecord> records) {
    Map<List<ByteString>, Span.Builder> bySpan = new LinkedHashMap<>();
    for (LogRecord record : records) {
      String name = keptName(record);
      if (name != null) {
        Span.Event event = event(name, record);
        bySpan
            .computeIfAbsent(
                List.of(record.getTraceId(), record.getSpanId()),
                ids ->
                    Span.newBuilder()
                        .setName(CARRIER)
                        .setTraceId(record.getTraceId())
                        .setParentSpanId(record.getSpanId())
                        .setStartTimeUnixNano(event.getTimeUnixNano()))
            .setEndTimeUnixNano(event.getTimeUnixNano())
            .addEvents(event);
      }
    }
    return bySpan.values().stream().map(LogEvents::withId).toList();
  }

  private static Span withId(Span.Builder carrier) {
    return ReceivedSpan.isSpanId(carrier.getParentSpanId())
        ? carrier
            .setSpanId(ByteString.copyFrom(Sha256.of(carrier.build().toByteArray()), 0, 8))
            .build()
        : carrier.build();
  }

  /** The name of the event that a record becomes. Null for a record that is dropped. */
  private static @Nullable String keptName(LogRecord record) {
    String name = eventName(record);
    if (name.startsWith("gen_ai.")) {
      return name;
    }
    if (!ReceivedSpan.isSpanId(record.getSpanId())) {
      return null;
    }
    // Claude Code gives an event's whole name as the body, and only its end as event.name.
    for (String whole : List.of(name, record.getBody().getStringValue())) {
      if (CLAUDE_CODE_EVENTS.contains(whole)) {
        return whole;
      }
    }
    return !name.isEmpty() && isMovedContent(record.getBody()) ? MOVED_CONTENT : null;
  }

  /** Whether a body has only an input, an output or both, each a list of messages. */
  private static boolean isMovedContent(AnyValue body) {
    List<KeyValue> sides = body.getKvlistValue().getValuesList();
    return !sides.isEmpty()
        && sides.stream()
            .allMatch(
                side ->
                    (side.getKey().equals("input") || side.getKey().equals("output"))
                        && side.getValue().getKvlistValue().getValuesList().stream()
                            .anyMatch(field -> field.getKey().equals("messages")));
  }

  /** Before OTLP 1.5 the name was an attribute. */
  private static String eventName(LogRecord record) {
    AnyValue attribute = new Attributes(record.getAttributesList()).get("event.name");
    return record.getEventName().isEmpty() && attribute != null
        ? attribute.getStringValue()
        : record.getEventName();
  }

  private static Span.Event event(String name, LogRecord record) {
    Span.Event.Builder event =
        Span.Event.newBuilder()
            .setName(name)
            .setTimeUnixNano(
                record.getTimeUnixNano() != 0
                    ? record.getTimeUnixNano()
                    : record.getObservedTimeUnixNano())
            .setDroppedAttributesCount(record.getDroppedAttributesCount())
            .addAllAttributes(record.getAttributesList());
    AnyValue body = record.getBody();
    if (body.hasKvlistValue()) {
      event.addAllAttributes(body.getKvlistValue().getValuesList());
    } else if (body.getValueCase() != AnyValue.ValueCase.VALUE_NOT_SET) {
      event.addAttributesBuilder().setKey("gen_ai.event.content").setValue(body);
    }
    return event.build();
  }

  private static boolean has(ReceivedSpan carrier, String eventName) {
    return carrier.otlp().getEventsList().stream()
        .anyMatch(event -> event.getName().equals(eventName));
  }
}
