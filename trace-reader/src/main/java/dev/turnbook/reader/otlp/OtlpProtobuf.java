package dev.turnbook.reader.otlp;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.Parser;
import com.google.protobuf.WireFormat;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Reads OTLP's protobuf encoding. */
public final class OtlpProtobuf {
  private OtlpProtobuf() {}

  /** Parses a message, and throws where its text is no UTF-8. */
  public interface StrictParser<T> {
    T parse(byte[] message) throws IOException;
  }

  /** Reads a sender's message of this type, or refuses it. */
  public static <T> T read(byte[] bytes, Descriptor type, StrictParser<T> parser) {
    try {
      try {
        return parser.parse(bytes);
      } catch (InvalidProtocolBufferException e) {
        // SDKs cut long attributes in mid-character, which must not cost the whole batch.
        return parser.parse(withValidText(ByteString.copyFrom(bytes), type, 0).toByteArray());
      }
    } catch (IOException e) {
      throw invalid(e);
    }
  }

  /** Reads a sender's message into the builder, or refuses it. */
  public static <B extends Message.Builder> B read(byte[] bytes, B builder) {
    read(bytes, builder.getDescriptorForType(), sent -> builder.clear().mergeFrom(input(sent)));
    return builder;
  }

  static Refusal invalid(IOException cause) {
    return Refusal.invalid("The body is not valid OTLP protobuf: " + cause.getMessage());
  }

  /** Reads bytes that Turnbook wrote. */
  public static <M> M readStored(byte[] bytes, Parser<M> parser) {
    try {
      return parser.parseFrom(input(bytes));
    } catch (InvalidProtocolBufferException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static CodedInputStream input(byte[] bytes) {
    CodedInputStream input = CodedInputStream.newInstance(bytes);
    input.setRecursionLimit(Json.MAX_DEPTH);
    return input;
  }

  /** The same message, with U+FFFD in place of bytes that are no UTF-8. */
  private static ByteString withValidText(ByteString message, Descriptor type, int depth)
      throws IOException {
    if (depth > Json.MAX_DEPTH) {
      throw new InvalidProtocolBufferException(
          "it is nested more than " + Json.MAX_DEPTH + " levels deep");
    }
    CodedInputStream in = message.newCodedInput();
    in.enableAliasing(true);
    ByteString.Output bytes = ByteString.newOutput();
    var out = CodedOutputStream.newInstance(bytes, 64);
    int start = 0;
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      FieldDescriptor field = type.findFieldByNumber(WireFormat.getTagFieldNumber(tag));
      boolean delimited =
          field != null && WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED;
      if (delimited && field.getType() == FieldDescriptor.Type.STRING) {
        out.writeString(field.getNumber(), in.readString());
      } else if (delimited && field.getType() == FieldDescriptor.Type.MESSAGE) {
        out.writeBytes(
            field.getNumber(), withValidText(in.readBytes(), field.getMessageType(), depth + 1));
      } else if (in.skipField(tag)) {
        out.writeRawBytes(message.substring(start, in.getTotalBytesRead()));
      } else {
        throw new InvalidProtocolBufferException("a group ends that never began");
      }
      start = in.getTotalBytesRead();
    }
    out.flush();
    return bytes.toByteString();
  }
}
