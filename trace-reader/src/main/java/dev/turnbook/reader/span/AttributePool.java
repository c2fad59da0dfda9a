package dev.turnbook.reader.span;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnsafeByteOperations;
import dev.turnbook.reader.otlp.WireFields;
import dev.turnbook.shared.payload.Repeats;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Parses attributes so that repeats take no more memory. An attribute that came before is the same
 * object again. A long text that has grown, such as a history, reuses the bytes of the earlier one.
 * Text stays UTF-8, since most of it is only stored.
 */
final class AttributePool {
  private static final int ATTRIBUTE_BYTES = 200;
  private static final int PIECE_BYTES = 100;

  /** Arrays and objects become many small objects. */
  private static final int PER_STRUCTURED_BYTE = 12;

  private static final int LONG_TEXT_BYTES = 8 << 10;

  /** Sub-agents that run side by side each have a history of their own under one key. */
  private static final int TEXTS_PER_KEY = 4;

  private record Parsed(byte[] wire, KeyValue attribute) {}

  private record LongText(byte[] flat, ByteString shared) {}

  private record KeyInTrace(String key, ByteString traceId) {}

  private final Map<Long, Parsed> byChecksum = new HashMap<>();
  private final Map<KeyInTrace, Deque<LongText>> latestTexts = new HashMap<>();
  private final CRC32C checksum = new CRC32C();
  private long heapBytes;

  /** Roughly the memory that all the attributes read so far take. */
  long heapBytes() {
    return heapBytes;
  }

  KeyValue read(byte[] bytes, WireFields field, ByteString traceId) throws IOException {
    int from = field.contentStart();
    int to = field.end();
    checksum.reset();
    checksum.update(bytes, from, to - from);
    Long key = checksum.getValue();
    Parsed known = byChecksum.get(key);
    if (known != null && Arrays.equals(known.wire, 0, known.wire.length, bytes, from, to)) {
      return known.attribute;
    }
    byte[] wire = Arrays.copyOfRange(bytes, from, to);
    KeyValue.Builder attribute = KeyValue.newBuilder();
    int textStart = startOfText(wire, attribute);
    heapBytes += ATTRIBUTE_BYTES;
    if (textStart < 0) {
      SpanParser.merge(wire, 0, wire.length, attribute.clear());
      boolean structured =
          attribute.getValue().hasArrayValue() || attribute.getValue().hasKvlistValue();
      heapBytes += (long) wire.length * (structured ? PER_STRUCTURED_BYTE : 2);
    } else {
      ByteString text = UnsafeByteOperations.unsafeWrap(wire, textStart, wire.length - textStart);
      ByteString grown =
          text.size() < LONG_TEXT_BYTES
              ? null
              : asGrown(wire, textStart, new KeyInTrace(attribute.getKey(), traceId));
      attribute.setValue(textValue(requireNonNullElse(grown, text)));
      if (grown != null) {
        return attribute.build();
      }
      heapBytes += wire.length;
    }
    Parsed parsed = new Parsed(wire, attribute.build());
    byChecksum.put(key, parsed);
    return parsed.attribute;
  }

  /**
   * For a text attribute, reads the key into the builder and returns where the text starts. Returns
   * -1 for any other attribute.
   */
  private static int startOfText(byte[] wire, KeyValue.Builder attribute) throws IOException {
    WireFields fields = new WireFields(wire, 0, wire.length);
    if (!fields.next() || !fields.is(KeyValue.KEY_FIELD_NUMBER)) {
      return -1;
    }
    int keyEnd = fields.end();
    if (!fields.next() || !fields.is(KeyValue.VALUE_FIELD_NUMBER)) {
      return -1;
    }
    WireFields value = SpanParser.inside(wire, fields);
    if (!value.next()
        || !value.is(AnyValue.STRING_VALUE_FIELD_NUMBER)
        || value.end() < wire.length) {
      return -1;
    }
    SpanParser.merge(wire, 0, keyEnd, attribute);
    return value.contentStart();
  }

  /**
   * The text, built from runs of a recent text and its new bytes. Null if more than half is new.
   */
  private @Nullable ByteString asGrown(byte[] wire, int textStart, KeyInTrace key) {
    Deque<LongText> latest = latestTexts.computeIfAbsent(key, absent -> new ArrayDeque<>());
    ByteString grown = null;
    for (Iterator<LongText> each = latest.iterator(); grown == null && each.hasNext(); ) {
      grown = reusingRuns(each.next(), wire);
      if (grown != null) {
        each.remove();
      }
    }
    latest.addFirst(
        new LongText(wire, requireNonNullElse(grown, UnsafeByteOperations.unsafeWrap(wire))));
    if (latest.size() > TEXTS_PER_KEY) {
      latest.removeLast();
    }
    return grown == null ? null : grown.substring(textStart);
  }

  private @Nullable ByteString reusingRuns(LongText earlier, byte[] wire) {
    List<Repeats.Run> runs =
        Repeats.find(earlier.flat, wire).stream()
            .filter(run -> run.from() < earlier.flat.length && run.length() > 2 * PIECE_BYTES)
            .toList();
    int fresh = wire.length - runs.stream().mapToInt(Repeats.Run::length).sum();
    if (fresh > wire.length / 2) {
      return null;
    }
    heapBytes += fresh + (long) PIECE_BYTES * (2 * runs.size() + 1);
    ByteString pieces = ByteString.EMPTY;
    for (Repeats.Run run : runs) {
      pieces =
          pieces
              .concat(ByteString.copyFrom(wire, pieces.size(), run.at() - pieces.size()))
              .concat(earlier.shared.substring(run.from(), run.from() + run.length()));
    }
    return pieces.concat(ByteString.copyFrom(wire, pieces.size(), wire.length - pieces.size()));
  }

  private static AnyValue textValue(ByteString text) throws InvalidProtocolBufferException {
    try {
      return AnyValue.newBuilder().setStringValueBytes(text).build();
    } catch (IllegalArgumentException e) {
      throw new InvalidProtocolBufferException("a text is no UTF-8");
    }
  }
}
