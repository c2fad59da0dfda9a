package dev.turnbook.reader.otlp;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.work.Heap;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceRequest;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap that working on a body takes, without parsing it. Its size alone says little:
 * two bytes of protobuf or three of JSON can become an object of a hundred.
 */
public final class HeapFootprint {
  /**
   * The most bytes for one request or trace. Receiving, merging and projecting may each hold this.
   */
  public static final long MAX = Heap.BYTES / 4;

  /** Each byte is held as received, as text, and in what is written from it. */
  private static final int PER_BYTE = 4;

  private static final int PER_STRING = 32;
  private static final int PER_VALUE = 64;
  private static final int PER_ORIGIN = 256;
  private static final int PER_UNKNOWN_FIELD = 320;
  private static final int PER_SPAN = 1024;

  private static final Layout TRACES =
      Layout.of(ExportTraceServiceRequest.getDescriptor(), new HashMap<>());
  private static final Layout LOGS =
      Layout.of(ExportLogsServiceRequest.getDescriptor(), new HashMap<>());

  /**
   * One protobuf message type: its own cost, and by field number its tags and nested message types.
   */
  private static final class Layout {
    private static final int FIELDS = 32;

    final int[] tags = new int[FIELDS];
    final @Nullable Layout[] children = new Layout[FIELDS];
    final int cost;

    private Layout(Descriptor type) {
      cost =
          switch (type.getName()) {
            case "Span", "LogRecord" -> PER_SPAN;
            case "ResourceSpans", "ScopeSpans", "ResourceLogs", "ScopeLogs" -> PER_ORIGIN;
            default -> PER_VALUE;
          };
    }

    static Layout of(Descriptor type, Map<Descriptor, Layout> made) {
      Layout layout = new Layout(type);
      made.put(type, layout);
      for (FieldDescriptor field : type.getFields()) {
        layout.tags[field.getNumber()] = field.getNumber() << 3 | field.getLiteType().getWireType();
        if (field.getType() == FieldDescriptor.Type.MESSAGE) {
          Layout known = made.get(field.getMessageType());
          layout.children[field.getNumber()] =
              known != null ? known : of(field.getMessageType(), made);
        }
      }
      return layout;
    }
  }

  private final CodedInputStream in;
  private long total;

  private HeapFootprint(byte[] bytes) {

    this.in = CodedInputStream.newInstance(bytes);
    this.total = (long) PER_BYTE * bytes.length;
  }

  public static long ofJson(byte[] json) {
    return ofJson(json, 0, json.length);
  }

  /** Counts values within strings too, since those often hold JSON that is decoded later. */
  public static long ofJson(byte[] text, int from, int to) {
    long values = 0;
    for (int i = from; i < to; i++) {
      byte next = text[i];
      values += next == '{' ? 2 : next == '[' || next == ',' ? 1 : 0;
    }
    return (long) PER_BYTE * (to - from) + values * PER_VALUE;
  }

  /** The estimate for a trace request in protobuf. */
  public static long ofTraces(byte[] request) {
    return new HeapFootprint(request).of(TRACES);
  }

  /** The estimate for a logs request in protobuf. */
  public static long ofLogs(byte[] request) {
    return new HeapFootprint(request).of(LOGS);
  }

  private long of(Layout request) {
    try {
      add(request, 0);
    } catch (IOException e) {
      // The parser stops at the same place, and says why.
    }
    return total;
  }

  private void add(Layout layout, int depth) throws IOException {
    if (depth > Json.MAX_DEPTH) {
      throw new InvalidProtocolBufferException("too deep");
    }
    total += layout.cost;
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      int number = WireFormat.getTagFieldNumber(tag);
      int type = WireFormat.getTagWireType(tag);
      boolean known = number < Layout.FIELDS && layout.tags[number] == tag;
      Layout child = known ? layout.children[number] : null;
      total += known ? 0 : PER_UNKNOWN_FIELD;
      if (child != null) {
        int outer = in.pushLimit(in.readRawVarint32());
        add(child, depth + 1);
        in.popLimit(outer);
      } else if (type == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
        in.skipRawBytes(in.readRawVarint32());
        total += PER_STRING;
      } else if (type != WireFormat.WIRETYPE_START_GROUP && type != WireFormat.WIRETYPE_END_GROUP) {
        in.skipField(tag);
      }
    }
  }
}
