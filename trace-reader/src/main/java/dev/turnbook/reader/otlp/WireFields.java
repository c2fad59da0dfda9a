package dev.turnbook.reader.otlp;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import java.io.IOException;

/** Steps through the fields of a protobuf message without reading their values. */
public final class WireFields {
  private final CodedInputStream in;
  private final int offset;
  private int tag;
  private int start;
  private int contentStart;

  /**
   * Steps through a range of the array. Offsets count from the array's start, not from the range's.
   */
  public WireFields(byte[] bytes, int from, int to) {
    this.in = CodedInputStream.newInstance(bytes, from, to - from);
    this.offset = from;
  }

  WireFields(ByteString message) {
    this.in = message.newCodedInput();
    this.offset = 0;
  }

  /** Moves to the next field, and says whether there is one. */
  public boolean next() throws IOException {
    start = end();
    tag = in.readTag();
    if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
      int length = in.readRawVarint32();
      contentStart = end();
      in.skipRawBytes(length);
    } else if (tag != 0 && !in.skipField(tag)) {
      throw new InvalidProtocolBufferException("a group ends that never began");
    }
    return tag != 0;
  }

  /** Whether the field has this number and holds a message or text. */
  public boolean is(int number) {
    return tag == (number << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED);
  }

  /** Where the field's tag begins. */
  public int start() {
    return start;
  }

  /** Where the field's message or text begins. */
  public int contentStart() {
    return contentStart;
  }

  public int end() {
    return offset + in.getTotalBytesRead();
  }
}
