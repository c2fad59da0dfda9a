package dev.turnbook.infra.fuzz;

import com.google.protobuf.ByteString;
import dev.turnbook.reader.shape.JsonText;
import dev.turnbook.reader.span.ReceivedSpan;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.Span;
import io.opentelemetry.proto.trace.v1.Status;
import java.nio.ByteBuffer;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * One trace as JSON of which any edit is still a trace. Attributes that hold JSON text stand as
 * that JSON, and OTLP's own arrays and maps under {@value #TYPED}.
 */
public final class SpanSheet {
  private static final String TYPED = "$typed";
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final ByteString TRACE = ByteString.copyFromUtf8("a trace's own id");

  private SpanSheet() {}

  static JsonNode of(List<ReceivedSpan> spans) {
    List<String> ids = spans.stream().map(ReceivedSpan::id).toList();
    ArrayNode sheet = NODES.arrayNode();
    for (ReceivedSpan span : spans) {
      Span otlp = span.otlp();
      ObjectNode row =
          sheet
              .addObject()
              .put("id", ids.indexOf(span.id()) + 1)
              .put("parent", span.parentId() == null ? 0 : parentIn(ids, span.parentId()))
              .put("name", span.name())
              .put("scope", span.origin().scopeName())
              .put("start", otlp.getStartTimeUnixNano())
              .put("end", otlp.getEndTimeUnixNano())
              .set("attributes", object(otlp.getAttributesList()));
      if (otlp.getStatus().getCode() == Status.StatusCode.STATUS_CODE_ERROR) {
        row.put("error", otlp.getStatus().getMessage());
      }
      for (Span.Event event : otlp.getEventsList()) {
        row.withArrayProperty("events")
            .addObject()
            .put("name", event.getName())
            .set("attributes", object(event.getAttributesList()));
      }
    }
    return sheet;
  }

  public static ExportTraceServiceRequest request(JsonNode sheet) {
    var request = ExportTraceServiceRequest.newBuilder();
    var resource = request.addResourceSpansBuilder();
    for (JsonNode row : sheet) {
      var scope = resource.addScopeSpansBuilder();
      scope.getScopeBuilder().setName(text(row.path("scope")));
      Span.Builder span =
          scope
              .addSpansBuilder()
              .setTraceId(TRACE)
              .setSpanId(id(row.path("id")))
              .setParentSpanId(id(row.path("parent")))
              .setName(text(row.path("name")))
              .setStartTimeUnixNano(row.path("start").longValue(0))
              .setEndTimeUnixNano(row.path("end").longValue(0))
              .addAllAttributes(pairs(row.path("attributes"), false));
      if (row.has("error")) {
        span.getStatusBuilder()
            .setCode(Status.StatusCode.STATUS_CODE_ERROR)
            .setMessage(text(row.path("error")));
      }
      for (JsonNode event : row.path("events")) {
        span.addEventsBuilder()
            .setName(text(event.path("name")))
            .addAllAttributes(pairs(event.path("attributes"), false));
      }
    }
    return request.build();
  }

  private static int parentIn(List<String> ids, String parent) {
    return ids.contains(parent) ? ids.indexOf(parent) + 1 : -1;
  }

  private static ObjectNode object(List<KeyValue> pairs) {
    ObjectNode object = NODES.objectNode();
    for (KeyValue pair : pairs) {
      JsonNode value = json(pair.getValue());
      JsonNode decoded = JsonText.decode(value.stringValue("")).value();
      object.set(
          pair.getKey(),
          value.isContainer()
              ? NODES.objectNode().set(TYPED, value)
              : decoded.isContainer() ? decoded : value);
    }
    return object;
  }

  private static JsonNode json(AnyValue value) {
    return switch (value.getValueCase()) {
      case BOOL_VALUE -> NODES.booleanNode(value.getBoolValue());
      case INT_VALUE -> NODES.numberNode(value.getIntValue());
      case DOUBLE_VALUE -> NODES.numberNode(value.getDoubleValue());
      case KVLIST_VALUE -> object(value.getKvlistValue().getValuesList());
      case ARRAY_VALUE ->
          NODES
              .arrayNode()
              .addAll(value.getArrayValue().getValuesList().stream().map(SpanSheet::json).toList());
      default -> NODES.stringNode(value.getStringValue());
    };
  }

  private static List<KeyValue> pairs(JsonNode object, boolean typed) {
    return object
        .propertyStream()
        .map(
            pair ->
                KeyValue.newBuilder()
                    .setKey(pair.getKey())
                    .setValue(value(pair.getValue(), typed))
                    .build())
        .toList();
  }

  private static AnyValue value(JsonNode json, boolean typed) {
    AnyValue.Builder value = AnyValue.newBuilder();
    if (json.has(TYPED)) {
      return value(json.get(TYPED), true);
    } else if (json.isBoolean()) {
      value.setBoolValue(json.booleanValue());
    } else if (json.isIntegralNumber() && json.canConvertToLong()) {
      value.setIntValue(json.longValue());
    } else if (json.isNumber()) {
      value.setDoubleValue(Double.parseDouble(json.toString()));
    } else if (typed && json.isArray()) {
      json.forEach(item -> value.getArrayValueBuilder().addValues(value(item, true)));
    } else if (typed && json.isObject()) {
      value.getKvlistValueBuilder().addAllValues(pairs(json, true));
    } else if (!json.isNull()) {
      value.setStringValue(text(json));
    }
    return value.build();
  }

  private static ByteString id(JsonNode number) {
    return ByteString.copyFrom(ByteBuffer.allocate(8).putLong(number.longValue(0)).array());
  }

  private static String text(JsonNode json) {
    return json.isString() ? json.stringValue() : json.toString();
  }
}
