package dev.turnbook.command.body;

import dev.turnbook.shared.failure.Refusal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bytes that are gathered within the limit of a body and the room that {@link Arrivals} gives. */
final class BodyBuffer {
  private static final byte[] NONE = {};

  /** Also the lock, since another body's thread may drop this one. */
  private final Arrivals arrivals;

  private final Arrivals.Claim claim;
  private final long announced;
  private final String name;
  private byte[] bytes = NONE;
  private int size;
  private @Nullable Refusal refusal;

  BodyBuffer(Arrivals arrivals, long announced, String name) {
    this.arrivals = arrivals;
    this.announced = announced;
    this.name = name;
    this.claim = arrivals.open(announced, this::drop);
  }

  /** False once the body is refused. */
  boolean append(byte[] more, int count) {
    synchronized (arrivals) {
      int needed = size + count;
      if (Math.max(needed, announced) > RequestBodies.MAX_BYTES) {
        refuse(RequestBodies.tooLarge(name));
      }
      long most = announced >= needed ? announced : RequestBodies.MAX_BYTES;
      int length = needed <= bytes.length ? bytes.length : (int) Math.min(most, 2L * needed);
      if (!claim.add(count, length - bytes.length)) {
        return false;
      }
      bytes = length == bytes.length ? bytes : Arrays.copyOf(bytes, length);
      System.arraycopy(more, 0, bytes, size, count);
      size = needed;
      return true;
    }
  }

  void complete() {
    claim.complete();
  }

  /** All that came, or the reason why it was not kept. */
  byte[] bytes() {
    synchronized (arrivals) {
      if (refusal != null) {
        throw refusal;
      }
      bytes = size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
      return bytes;
    }
  }

  void refuse(Refusal why) {
    synchronized (arrivals) {
      claim.close();
      drop(why);
    }
  }

  void close() {
    synchronized (arrivals) {
      claim.close();
      bytes = NONE;
      size = 0;
    }
  }

  private void drop(Refusal why) {
    bytes = NONE;
    size = 0;
    refusal = refusal == null ? why : refusal;
  }
}
