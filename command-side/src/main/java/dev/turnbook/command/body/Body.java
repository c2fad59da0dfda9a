package dev.turnbook.command.body;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.otlp.Footprint;
import dev.turnbook.shared.failure.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A request's body, which a route takes as a parameter. The web server fills it before the route
 * runs and closes it afterwards, and until then it counts against the {@link MemoryBudget}.
 */
public final class Body implements AutoCloseable {
  private static final int CHUNK_BYTES = 16 * 1024;

  private final MemoryBudget budget;
  private final String encoding;
  private final BodyBuffer sent;
  private MemoryBudget.@Nullable Reservation reservation;

  /** {@code announced} is the size as sent, or negative if unknown. */
  public Body(MemoryBudget budget, long announced, @Nullable String contentEncoding) {
    this.budget = budget;
    this.encoding = requireNonNullElse(contentEncoding, "").strip().toLowerCase(Locale.ROOT);
    this.sent = new BodyBuffer(budget.arrivals(), announced, "The body");
  }

  public void append(byte[] bytes, int count) {
    sent.append(bytes, count);
  }

  /** Nothing more will come. */
  public void complete() {
    sent.complete();
  }

  /** Lets go of what came. Reading then throws the refusal. */
  public void refuse(Refusal why) {
    sent.refuse(why);
  }

  public byte[] json() {
    return read(Footprint::ofJson);
  }

  /** Decompresses the body, and returns it once there is room for its footprint. Call it once. */
  public byte[] read(ToLongFunction<byte[]> footprint) {
    BodyBuffer plain = encoding.isEmpty() || encoding.equals("identity") ? sent : inflated();
    try {
      byte[] bytes = plain.bytes();
      reservation = budget.reserve(footprint.applyAsLong(bytes));
      return bytes;
    } finally {
      plain.close();
    }
  }

  @Override
  public synchronized void close() {
    sent.close();
    if (reservation != null) {
      reservation.close();
      reservation = null;
    }
  }

  private BodyBuffer inflated() {
    try (InputStream in =
        RequestBodies.inflater(encoding, new ByteArrayInputStream(sent.bytes()))) {
      return inflated(in);
    } catch (IOException e) {
      throw Refusal.invalid(
          "Content-Encoding says %s, but the body cannot be read so: %s"
              .formatted(encoding, requireNonNullElse(e.getMessage(), "it ends too early")));
    } finally {
      sent.close();
    }
  }

  private BodyBuffer inflated(InputStream in) throws IOException {
    BodyBuffer plain = new BodyBuffer(budget.arrivals(), -1, "The decompressed body");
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
