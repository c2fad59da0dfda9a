package dev.turnbook.query.readmodel.mongo;

import com.google.common.primitives.Bytes;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.bson.Document;
import org.bson.types.Binary;

/** Spreads bytes over as many rows as MongoDB's 16 MB limit calls for. */
final class Chunks {
  static final String NUMBER = "chunk";
  static final String DATA = "data";

  private static final int SIZE = 4 << 20;

  private Chunks() {}

  /** At least one row, each with the key. */
  static List<Document> split(Document key, byte[] bytes) {
    List<Document> rows = new ArrayList<>();
    int from = 0;
    do {
      int to = from + Math.min(SIZE, bytes.length - from);
      rows.add(
          new Document(key)
              .append(NUMBER, rows.size())
              .append(DATA, Arrays.copyOfRange(bytes, from, to)));
      from = to;
    } while (from < bytes.length);
    return rows;
  }

  /** Reads the values of rows that come in the order of their keys. */
  static <T> List<T> join(Iterable<Document> rows, Function<byte[], T> reader) {
    List<T> values = new ArrayList<>();
    var value = new ByteArrayOutputStream();
    rows.forEach(
        row -> {
          if (row.getInteger(NUMBER) == 0 && value.size() > 0) {
            values.add(reader.apply(value.toByteArray()));
            value.reset();
          }
          value.writeBytes(data(row));
        });
    if (value.size() > 0) {
      values.add(reader.apply(value.toByteArray()));
    }
    return values;
  }

  /** The same for rows that come in the reverse order, without holding all the values. */
  static void forEachFromEnd(Iterable<Document> rows, Consumer<byte[]> reader) {
    Deque<byte[]> chunks = new ArrayDeque<>();
    rows.forEach(
        row -> {
          chunks.push(data(row));
          if (row.getInteger(NUMBER) == 0) {
            reader.accept(Bytes.concat(chunks.toArray(byte[][]::new)));
            chunks.clear();
          }
        });
  }

  static byte[] data(Document row) {
    return row.get(DATA, Binary.class).getData();
  }
}
