package dev.turnbook.reader.otlp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.UnsafeByteOperations;
import com.google.protobuf.WireFormat;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import io.opentelemetry.proto.common.v1.AnyValue;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Turns OTLP's JSON encoding into protobuf as it reads, with no objects in between. Protobuf's own
 * JSON parser would take the hex ids for base64, and fail a whole batch for one bad id.
 */
final class OtlpJsonReader {
  static final Set<String> ID_FIELDS = Set.of("trace_id", "span_id", "parent_span_id");

  private static final Pattern HEX = Pattern.compile("([0-9a-fA-F]{2}){1,32}");
  private static final Map<Descriptor, Map<String, FieldDescriptor>> FIELDS =
      new ConcurrentHashMap<>();

  private final JsonParser json;
  private final Written written;
  private final CodedOutputStream out;

  /** A message's length precedes it, so room is left for a varint that is padded to five bytes. */
  private static final class Written extends ByteArrayOutputStream {
    static final byte[] ROOM_FOR_LENGTH = new byte[5];

    Written(int capacity) {
      super(capacity);
    }

    void fillInLength(int messageStart) {
      int length = count - messageStart;
      for (int i = 0; i < 5; i++) {
        buf[messageStart - 5 + i] = (byte) ((length >>> (7 * i) & 0x7f) | (i < 4 ? 0x80 : 0));
      }
    }

    ByteString withoutCopying() {
      return UnsafeByteOperations.unsafeWrap(buf, 0, count);
    }
  }

  private OtlpJsonReader(JsonParser json, int size) {
    this.json = json;
    this.written = new Written(size);
    this.out = CodedOutputStream.newInstance(written);
  }

  /** Refuses what is no message of this type, with the place and the cause. */
  static ByteString toProtobuf(ByteString bytes, Descriptor type) {
    try (JsonParser json = Json.INPUT.createParser(bytes.newInput())) {
      json.nextToken();
      OtlpJsonReader reader = new OtlpJsonReader(json, bytes.size());
      int known = reader.copyFields(type);
      if (known == 0 && json.streamReadContext().inRoot() && hasProperties(bytes)) {
        throw Refusal.invalid(
            "The body is not this kind of OTLP request: it has no "
                + type.getFields().get(0).getJsonName());
      }
      if (json.nextToken() != null) {
        throw Refusal.invalid(
            "The body holds more than one JSON value; send one request at a time");
      }
      return reader.written.withoutCopying();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (JacksonException e) {
      throw Refusal.invalid("The body is not valid JSON: " + Json.explain(e));
    }
  }

  private static boolean hasProperties(ByteString object) {
    try (JsonParser json = Json.INPUT.createParser(object.newInput())) {
      json.nextToken();
      return json.nextName() != null;
    }
  }

  /** Reads the object at the parser, and returns how many of its properties OTLP knows. */
  private int copyFields(Descriptor type) throws IOException {
    expect(json.hasToken(JsonToken.START_OBJECT), "an object");
    Map<String, FieldDescriptor> fields = FIELDS.computeIfAbsent(type, OtlpJsonReader::byName);
    int known = 0;
    for (String name = json.nextName(); name != null; name = json.nextName()) {
      FieldDescriptor field = fields.get(name);
      JsonToken token = json.nextToken();
      if (field == null) {
        if (name.equals("instrumentationLibrarySpans")) {
          throw Refusal.invalid(
              "instrumentationLibrarySpans is from an OTLP before 1.0; it must be scopeSpans");
        }
        json.skipChildren();
        continue;
      }
      known++;
      if (token == JsonToken.VALUE_NULL) {
        continue;
      }
      if (field.isRepeated()) {
        expect(token == JsonToken.START_ARRAY, "an array");
        while (json.nextToken() != JsonToken.END_ARRAY) {
          copyValue(field);
        }
      } else {
        copyValue(field);
      }
    }
    out.flush();
    return known;
  }

  private void copyValue(FieldDescriptor field) throws IOException {
    int number = field.getNumber();
    switch (field.getType()) {
      case MESSAGE -> {
        out.writeTag(number, WireFormat.WIRETYPE_LENGTH_DELIMITED);
        out.writeRawBytes(Written.ROOM_FOR_LENGTH);
        int start = out.getTotalBytesWritten();
        copyFields(field.getMessageType());
        written.fillInLength(start);
      }
      case STRING -> out.writeByteArray(number, wellFormed(text()).getBytes(UTF_8));
      case BOOL -> {
        expect(json.currentToken().isBoolean(), "true or false");
        out.writeBool(number, json.getBooleanValue());
      }
      case INT32, UINT32 -> out.writeInt32(number, (int) integer(32));
      case FIXED32 -> out.writeFixed32(number, (int) integer(32));
      case INT64 -> copyIntValue(number);
      case UINT64 -> out.writeInt64(number, integer(64));
      case FIXED64 -> out.writeFixed64(number, integer(64));
      case DOUBLE -> out.writeDouble(number, decimal());
      case ENUM -> out.writeEnum(number, constant(field));
      case BYTES -> out.writeBytes(number, ID_FIELDS.contains(field.getName()) ? id() : bytes());
      default -> throw new IllegalArgumentException("OTLP has no field like " + field);
    }
  }

  /** JavaScript writes any whole number as an {@code intValue}, also one past 64 bits. */
  private void copyIntValue(int number) throws IOException {
    Double approximate =
        json.currentToken().isScalarValue() ? Doubles.tryParse(json.getString()) : null;
    if (approximate != null
        && Math.abs(approximate) >= 0x1p63
        && Longs.tryParse(json.getString()) == null) {
      out.writeDouble(AnyValue.DOUBLE_VALUE_FIELD_NUMBER, approximate);
    } else {
      out.writeInt64(number, integer(64));
    }
  }

  private String text() {
    expect(json.hasToken(JsonToken.VALUE_STRING), "a string");
    return json.getString();
  }

  /** Replaces half of a surrogate pair by U+FFFD. Encoding it would give a question mark. */
  private static String wellFormed(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        int[] points =
            text.codePoints()
                .map(c -> Character.getType(c) == Character.SURROGATE ? 0xFFFD : c)
                .toArray();
        return new String(points, 0, points.length);
      }
    }
    return text;
  }

  /** Signed or unsigned, from a number or a string, and never through a double. */
  private long integer(int bits) {
    String expected = "an integer of at most " + bits + " bits";
    expect(json.currentToken().isScalarValue() && json.getStringLength() <= 40, expected);
    try {
      BigDecimal number = new BigDecimal(json.getString());
      expect(Math.abs((long) number.scale()) <= 40, expected);
      BigInteger whole = number.toBigIntegerExact();
      expect(whole.bitLength() <= (whole.signum() < 0 ? bits - 1 : bits), expected);
      return whole.longValue();
    } catch (NumberFormatException | ArithmeticException e) {
      throw mistyped(expected);
    }
  }

  private double decimal() {
    try {
      return Double.parseDouble(json.getString());
    } catch (NumberFormatException e) {
      throw mistyped("a number");
    }
  }

  private int constant(FieldDescriptor field) {
    EnumValueDescriptor named = field.getEnumType().findValueByName(json.getString());
    return named != null ? named.getNumber() : (int) integer(32);
  }

  /**
   * Reads hex, or base64 as protobuf's own printers write it. An unreadable id becomes empty, so
   * that only its span is refused.
   */
  private ByteString id() {
    String text = json.skipChildren().getString();
    if (HEX.matcher(text).matches()) {
      return ByteString.copyFrom(HexFormat.of().parseHex(text));
    }
    return base64(text).orElse(ByteString.EMPTY);
  }

  private ByteString bytes() {
    return base64(text()).orElseThrow(() -> mistyped("base64"));
  }

  private static Optional<ByteString> base64(String text) {
    try {
      return Optional.of(
          ByteString.copyFrom(
              Base64.getDecoder().decode(text.replace('-', '+').replace('_', '/'))));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private void expect(boolean holds, String expected) {
    if (!holds) {
      throw mistyped(expected);
    }
  }

  private Refusal mistyped(String expected) {
    String place = json.streamReadContext().pathAsPointer().toString();
    return Refusal.invalid(
        "The body is not an OTLP request: %s must be %s"
            .formatted(place.isEmpty() ? "it" : place, expected));
  }

  private static Map<String, FieldDescriptor> byName(Descriptor type) {
    Map<String, FieldDescriptor> fields = new HashMap<>();
    for (FieldDescriptor field : type.getFields()) {
      fields.put(field.getJsonName(), field);
      fields.put(field.getName(), field);
    }
    return fields;
  }
}
