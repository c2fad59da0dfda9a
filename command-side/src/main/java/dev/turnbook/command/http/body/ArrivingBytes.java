package dev.turnbook.command.http.body;

import dev.turnbook.shared.failure.Refusal;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Counts the bytes of bodies that are not yet worked on. A body pays for what has come, never for
 * what it announces, and one that stalls loses its room as soon as another needs it.
 */
public final class ArrivingBytes {
  /**
   * A sender's progress is measured in strides. One that takes a second for a stride has stalled.
   */
  public static final int STRIDE_BYTES = 32 * 1024;

  private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final int SMALL_BYTES = 1 << 20;

  /** The claims of bodies that wait for their senders, the longest stalled first. */
  private final Set<Claim> incomplete = new LinkedHashSet<>();

  private final long capacity;
  private final LongSupplier nanoTime;
  private long used;

  ArrivingBytes(long capacity, LongSupplier nanoTime) {
    this.capacity = capacity;
    this.nanoTime = nanoTime;
  }

  /**
   * Starts to count a body that is about to arrive.
   *
   * @param announced the body's size, or negative if unknown
   * @param drop must let go of the bytes at once, and is called under this object's lock
   */
  public synchronized Claim open(long announced, Consumer<Refusal> drop) {
    Claim claim = new Claim(announced, drop);
    incomplete.add(claim);
    return claim;
  }

  public static Refusal tooSlow() {
    return Refusal.unavailable("The body arrived too slowly; send it again");
  }

  /** The memory that one body holds. */
  public final class Claim {
    private final long announced;
    private final Consumer<Refusal> drop;
    private long held;
    private long bytesSinceStride;
    private long lastStrideNanos = nanoTime.getAsLong();
    private boolean closed;

    private Claim(long announced, Consumer<Refusal> drop) {
      this.announced = announced;
      this.drop = drop;
    }

    /**
     * Notes that bytes have arrived, and claims {@code room} more bytes of memory.
     *
     * @return false if the memory is not to be had; the body is then dropped
     */
    public boolean add(long arrived, long room) {
      synchronized (ArrivingBytes.this) {
        if (closed) {
          return false;
        }
        bytesSinceStride += arrived;
        if (bytesSinceStride >= STRIDE_BYTES && incomplete.remove(this)) {
          bytesSinceStride = 0;
          lastStrideNanos = nanoTime.getAsLong();
          incomplete.add(this);
        }
        long limit = Math.max(announced, held + room) > SMALL_BYTES ? capacity * 3 / 4 : capacity;
        while (room > 0 && used + room > limit && !closed) {
          Claim oldest = incomplete.isEmpty() ? this : incomplete.iterator().next();
          if (incomplete.contains(oldest)
              && nanoTime.getAsLong() - oldest.lastStrideNanos >= STALL_NANOS) {
            oldest.refuse(tooSlow());
          } else {
            refuse(MemoryBudget.busy());
          }
        }
        if (!closed) {
          used += room;
          held += room;
        }
        return !closed;
      }
    }

    /** The sender has done its part, so the body can no longer stall. */
    public void complete() {
      synchronized (ArrivingBytes.this) {
        incomplete.remove(this);
      }
    }

    public void close() {
      synchronized (ArrivingBytes.this) {
        incomplete.remove(this);
        used -= held;
        held = 0;
        closed = true;
      }
    }

    private void refuse(Refusal why) {
      close();
      drop.accept(why);
    }
  }
}
