package dev.turnbook.command.http.body;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import dev.turnbook.reader.otlp.HeapFootprint;
import dev.turnbook.shared.failure.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A request's body, which a route takes as a parameter. The web server fills it before the route
 * runs and closes it afterwards, and until then it counts against the {@link MemoryBudget}.
 */
public final class Body implements AutoCloseable {
  private static final int CHUNK_BYTES = 16 * 1024;

  private final MemoryBudget budget;
  private final String encoding;
  private final BodyLimit limit;
  private BodyBuffer buffer;
  private MemoryBudget.@Nullable Reservation reservation;

  /** {@code announced} is the size as sent, or negative if unknown. */
  public Body(
      MemoryBudget budget, BodyLimit limit, long announced, @Nullable String contentEncoding) {
    this.limit = limit;
    this.budget = budget;
    this.encoding = requireNonNullElse(contentEncoding, "").strip().toLowerCase(Locale.ROOT);
    this.buffer = new BodyBuffer(budget.arrivals(), announced, limit, "The body");
  }

  public void append(byte[] bytes, int count) {
    buffer.append(bytes, count);
  }

  /** Notes that the whole body has arrived. */
  public void complete() {
    buffer.complete();
  }

  /** Frees the bytes that have arrived. Reading the body then throws the refusal. */
  public void refuse(Refusal why) {
    buffer.refuse(why);
  }

  /** The decompressed body, once there is room to parse it whole. Call it once. */
  public byte[] json() {
    byte[] json = bytes().toByteArray();
    reservation = budget.reserve(HeapFootprint.ofJson(json));
    buffer.close();
    return json;
  }

  /** The decompressed body, for a caller that reserves its own memory. Call it once. */
  public ByteString bytes() {
    if (!encoding.isEmpty() && !encoding.equals("identity")) {
      buffer = decompressed();
    }
    return buffer.bytes();
  }

  @Override
  public synchronized void close() {
    buffer.close();
    if (reservation != null) {
      reservation.close();
      reservation = null;
    }
  }

  private BodyBuffer decompressed() {
    try (InputStream in = ContentEncodings.decompress(encoding, buffer.bytes().newInput())) {
      return decompressed(in);
    } catch (IOException e) {
      throw Refusal.invalid(
          "Content-Encoding says %s, but the body cannot be read so: %s"
              .formatted(encoding, requireNonNullElse(e.getMessage(), "it ends too early")));
    } finally {
      buffer.close();
    }
  }

  private BodyBuffer decompressed(InputStream in) throws IOException {
    BodyBuffer plain = new BodyBuffer(budget.arrivals(), -1, limit, "The decompressed body");
    plain.complete();
    byte[] chunk = new byte[CHUNK_BYTES];
    try {
      int count = in.read(chunk);
      while (count >= 0 && plain.append(chunk, count)) {
        count = in.read(chunk);
      }
      return plain;
    } catch (IOException | RuntimeException e) {
      plain.close();
      throw e;
    }
  }
}
