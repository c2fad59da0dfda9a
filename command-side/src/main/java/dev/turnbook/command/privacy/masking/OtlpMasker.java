package dev.turnbook.command.privacy.masking;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import com.google.protobuf.UnknownFieldSet;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.span.SpanMetadata;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.ArrayValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.common.v1.KeyValueList;
import io.opentelemetry.proto.trace.v1.Span;
import java.util.HexFormat;
import java.util.List;

/**
 * Masks every text and attribute of an OTLP message. It walks the protobuf descriptor, so that no
 * field is missed.
 */
record OtlpMasker(TextMasker textMasker) {

  /** Fields that this release does not know are dropped, since they cannot be masked. */
  Message message(Message message) {
    if (message instanceof KeyValue pair) {
      return pair(pair, ValueKey.attribute(pair.getKey()));
    }
    Message.Builder masked = message.newBuilderForType();
    message.getAllFields().forEach((field, value) -> masked.setField(field, field(value)));
    if (message instanceof Span sent && masked instanceof Span.Builder span) {
      restoreNames(sent, span);
    }
    return masked.build();
  }

  private Object field(Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(this::field).toList();
    }
    if (value instanceof Message message) {
      return message(message);
    }
    return value instanceof String text ? textMasker.value(text, ValueKey.NONE, 0) : value;
  }

  private void restoreNames(Span sent, Span.Builder masked) {
    for (int i = 0; i < sent.getEventsCount(); i++) {
      String name = sent.getEvents(i).getName();
      if (name.startsWith("gen_ai.") && ValueKey.isFieldName(name)) {
        masked.getEventsBuilder(i).setName(name);
      }
    }
    if (LogEvents.isCarrier(sent) && !masked.setName(sent.getName()).build().equals(sent)) {
      // A log carrier's id is a plain hash of its unmasked content, so guesses could be tested
      // against it.
      masked.setSpanId(
          ByteString.copyFrom(
              textMasker.hash(HexFormat.of().formatHex(sent.getSpanId().toByteArray())), 0, 8));
    }
  }

  private KeyValue pair(KeyValue pair, ValueKey valueKey) {
    KeyValue.Builder masked = KeyValue.newBuilder().setKey(textMasker.key(pair.getKey()));
    return (pair.hasValue() ? masked.setValue(value(pair.getValue(), valueKey)) : masked).build();
  }

  private AnyValue value(AnyValue value, ValueKey valueKey) {
    AnyValue.Builder masked =
        value.toBuilder().setUnknownFields(UnknownFieldSet.getDefaultInstance());
    switch (value.getValueCase()) {
      case STRING_VALUE ->
          masked.setStringValue(textMasker.value(value.getStringValue(), valueKey, 0));
      case INT_VALUE, DOUBLE_VALUE -> {
        String digits = SpanMetadata.nameOrId(value);
        if (digits != null) {
          textMasker.number(digits, valueKey).ifPresent(masked::setStringValue);
        }
      }
      case BYTES_VALUE -> {
        if (value.getBytesValue().isValidUtf8()) {
          masked.setBytesValue(
              ByteString.copyFromUtf8(
                  textMasker.value(value.getBytesValue().toStringUtf8(), valueKey.item(), 0)));
        }
      }
      case ARRAY_VALUE ->
          masked.setArrayValue(
              ArrayValue.newBuilder()
                  .addAllValues(
                      value.getArrayValue().getValuesList().stream()
                          .map(item -> value(item, valueKey.item()))
                          .toList()));
      case KVLIST_VALUE ->
          masked.setKvlistValue(object(value.getKvlistValue().getValuesList(), valueKey));
      default -> {}
    }
    return masked.build();
  }

  private KeyValueList object(List<KeyValue> pairs, ValueKey valueKey) {
    boolean toolCall =
        pairs.stream()
            .anyMatch(
                pair ->
                    ValueKey.marksToolCall(pair.getKey())
                        || (pair.getKey().equals("type")
                            && ValueKey.isToolCallType(pair.getValue().getStringValue())));
    KeyValueList.Builder masked = KeyValueList.newBuilder();
    for (KeyValue pair : pairs) {
      masked.addValues(
          pair(
              pair,
              valueKey.child(
                  toolCall && pair.getKey().equals("id") ? "tool_call_id" : pair.getKey())));
    }
    return masked.build();
  }
}
