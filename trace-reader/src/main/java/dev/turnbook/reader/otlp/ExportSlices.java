package dev.turnbook.reader.otlp;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import dev.turnbook.shared.failure.Refusal;
import java.io.IOException;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * Cuts a large export request into smaller ones, so that only one of them is parsed at a time.
 * Requests of spans and of log records nest alike: resources, then scopes, then items.
 */
public final class ExportSlices {
  /** A slice ends with the item that takes it past this size. */
  public static final int SLICE_BYTES = 4 << 20;

  /** A slice also ends at this many items, since each takes memory however few its bytes. */
  private static final int SLICE_ITEMS = 20_000;

  /** More spans than the largest allowed export can hold, even of the smallest real ones. */
  private static final int MAX_ITEMS = 1_000_000;

  private static final int RESOURCES = 1;
  private static final int CHILDREN = 2;

  /**
   * A request in protobuf.
   *
   * @param items how many spans or log records it holds; absent when it is the whole request
   */
  public record Slice(byte[] request, OptionalInt items) {}

  private interface ChildReader {
    void read(ByteString child) throws IOException;
  }

  private final Consumer<Slice> reader;
  private ByteString filled = ByteString.EMPTY;
  private ByteString itemsOfScope = ByteString.EMPTY;
  private int items;
  private int handedOver;

  private ExportSlices(Consumer<Slice> reader) {
    this.reader = reader;
  }

  public static void forEach(ByteString request, Consumer<Slice> reader) {
    ExportSlices slices = new ExportSlices(reader);
    if (request.size() > SLICE_BYTES) {
      try {
        forChildren(request, RESOURCES, slices::cutResource);
      } catch (IOException e) {
        throw OtlpProtobuf.invalid(e);
      }
      slices.handOver();
    }
    if (slices.handedOver == 0) {
      reader.accept(new Slice(request.toByteArray(), OptionalInt.empty()));
    }
  }

  private void cutResource(ByteString resource) throws IOException {
    ByteString resourceFields = withoutChildren(resource);
    forChildren(resource, CHILDREN, scope -> cutScope(resourceFields, scope));
  }

  private void cutScope(ByteString resourceFields, ByteString scope) throws IOException {
    ByteString scopeFields = withoutChildren(scope);
    forChildren(
        scope,
        CHILDREN,
        item -> {
          itemsOfScope = itemsOfScope.concat(field(CHILDREN, item));
          items++;
          if (filled.size() + itemsOfScope.size() >= SLICE_BYTES || items == SLICE_ITEMS) {
            closeScope(resourceFields, scopeFields);
            handOver();
          }
        });
    closeScope(resourceFields, scopeFields);
  }

  private void closeScope(ByteString resourceFields, ByteString scopeFields) throws IOException {
    if (!itemsOfScope.isEmpty()) {
      ByteString scope = field(CHILDREN, scopeFields.concat(itemsOfScope));
      filled = filled.concat(field(RESOURCES, resourceFields.concat(scope)));
      itemsOfScope = ByteString.EMPTY;
    }
  }

  private void handOver() {
    handedOver += items;
    if (handedOver > MAX_ITEMS) {
      throw new Refusal(
          Refusal.Reason.TOO_LARGE,
          "An export holds at most %d spans or log records; send smaller batches"
              .formatted(MAX_ITEMS));
    }
    if (items > 0) {
      reader.accept(new Slice(filled.toByteArray(), OptionalInt.of(items)));
      filled = ByteString.EMPTY;
      items = 0;
    }
  }

  private static void forChildren(ByteString message, int number, ChildReader reader)
      throws IOException {
    for (WireFields fields = new WireFields(message); fields.next(); ) {
      if (fields.is(number)) {
        reader.read(message.substring(fields.contentStart(), fields.end()));
      }
    }
  }

  private static ByteString withoutChildren(ByteString message) throws IOException {
    ByteString.Output others = ByteString.newOutput();
    for (WireFields fields = new WireFields(message); fields.next(); ) {
      if (!fields.is(CHILDREN)) {
        message.substring(fields.start(), fields.end()).writeTo(others);
      }
    }
    return others.toByteString();
  }

  private static ByteString field(int number, ByteString content) throws IOException {
    byte[] tagAndLength =
        new byte[CodedOutputStream.computeBytesSize(number, content) - content.size()];
    CodedOutputStream out = CodedOutputStream.newInstance(tagAndLength);
    out.writeTag(number, WireFormat.WIRETYPE_LENGTH_DELIMITED);
    out.writeUInt32NoTag(content.size());
    return ByteString.copyFrom(tagAndLength).concat(content);
  }
}
