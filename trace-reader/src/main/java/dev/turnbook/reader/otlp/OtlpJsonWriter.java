package dev.turnbook.reader.otlp;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.turnbook.shared.json.Json;
import io.opentelemetry.proto.common.v1.AnyValue;
import java.io.ByteArrayOutputStream;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** Writes OTLP's JSON encoding: hex ids, enums as numbers, 64-bit integers as strings. */
public final class OtlpJsonWriter {
  private OtlpJsonWriter() {}

  public static byte[] write(Message message) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = Json.OWN.createGenerator(bytes)) {
      write(message, json);
    }
    return bytes.toByteArray();
  }

  public static void write(Message message, JsonGenerator json) {
    json.writeStartObject();
    if (message instanceof AnyValue value && value.hasStringValue()) {
      json.writeStringProperty("stringValue", LongTexts.of(value));
      json.writeEndObject();
      return;
    }
    message
        .getAllFields()
        .forEach(
            (field, value) -> {
              json.writeName(field.getJsonName());
              if (value instanceof List<?> items) {
                json.writeStartArray();
                items.forEach(item -> write(field, item, json));
                json.writeEndArray();
              } else {
                write(field, value, json);
              }
            });
    json.writeEndObject();
  }

  private static void write(FieldDescriptor field, Object value, JsonGenerator json) {
    switch (field.getType()) {
      case MESSAGE -> write((Message) value, json);
      case FIXED64, UINT64 -> json.writeString(Long.toUnsignedString((Long) value));
      case INT64 -> json.writeString(value.toString());
      case FIXED32, UINT32 -> json.writeNumber(Integer.toUnsignedLong((Integer) value));
      case ENUM -> json.writeNumber(((EnumValueDescriptor) value).getNumber());
      case BYTES -> {
        byte[] bytes = ((ByteString) value).toByteArray();
        json.writeString(
            OtlpJsonReader.ID_FIELDS.contains(field.getName())
                ? HexFormat.of().formatHex(bytes)
                : Base64.getEncoder().encodeToString(bytes));
      }
      case STRING -> json.writeString((String) value);
      default -> json.writePOJO(value);
    }
  }
}
