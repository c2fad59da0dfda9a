package dev.turnbook.query.export;

import dev.turnbook.query.readmodel.ListPosition;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** Parquet, written front to back. Memory holds one row group. */
final class ParquetRows<R> implements RowWriter<R> {
  private static final long ROW_GROUP_BYTES = 8L << 20;

  private final List<Column<R>> columns;
  private final MessageType schema;
  private final ParquetWriter<Group> writer;

  ParquetRows(List<Column<R>> columns, OutputStream out) throws IOException {
    this.columns = columns;
    schema = new MessageType("row", columns.stream().map(ParquetRows::field).toList());
    writer =
        ExampleParquetWriter.builder(new StreamedFile(out))
            .withType(schema)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .withRowGroupSize(ROW_GROUP_BYTES)
            // One row can hold megabytes, so sizes are checked often and statistics are cut short.
            .withMinRowCountForPageSizeCheck(1)
            .withMaxRowCountForPageSizeCheck(8)
            .withStatisticsTruncateLength(64)
            .build();
  }

  @Override
  public void write(R row) throws IOException {
    Group group = new SimpleGroup(schema);
    for (int i = 0; i < columns.size(); i++) {
      Object value = columns.get(i).reader().apply(row);
      if (value == null) {
        continue;
      }
      switch (columns.get(i).type()) {
        case TEXT -> group.add(i, (String) value);
        case INTEGER -> group.add(i, (long) value);
        case DECIMAL -> group.add(i, ((BigDecimal) value).doubleValue());
        case BOOLEAN -> group.add(i, (boolean) value);
        case TIME -> group.add(i, ListPosition.micros((Instant) value));
      }
    }
    writer.write(group);
  }

  @Override
  public void finish() throws IOException {
    writer.close();
  }

  private static Type field(Column<?> column) {
    var field =
        switch (column.type()) {
          case TEXT ->
              Types.optional(PrimitiveType.PrimitiveTypeName.BINARY)
                  .as(LogicalTypeAnnotation.stringType());
          case INTEGER -> Types.optional(PrimitiveType.PrimitiveTypeName.INT64);
          case DECIMAL -> Types.optional(PrimitiveType.PrimitiveTypeName.DOUBLE);
          case BOOLEAN -> Types.optional(PrimitiveType.PrimitiveTypeName.BOOLEAN);
          case TIME ->
              Types.optional(PrimitiveType.PrimitiveTypeName.INT64)
                  .as(
                      LogicalTypeAnnotation.timestampType(
                          true, LogicalTypeAnnotation.TimeUnit.MICROS));
        };
    return field.named(column.name());
  }

  /** A stream as the file that the library asks for. */
  private static final class StreamedFile extends PositionOutputStream implements OutputFile {
    private final OutputStream out;
    private long position;

    StreamedFile(OutputStream out) {
      this.out = out;
    }

    @Override
    public PositionOutputStream create(long blockSizeHint) {
      return this;
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSizeHint) {
      return this;
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
      position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
      position += length;
    }
  }
}
