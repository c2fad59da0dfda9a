package dev.turnbook.command.http.body;

import dev.turnbook.reader.otlp.HeapFootprint;
import dev.turnbook.shared.failure.Refusal;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/**
 * The heap that the bodies of all requests share: first as their bytes arrive, and then while they
 * are worked on. In both stages small bodies have room of their own, so that large bodies cannot
 * crowd them out.
 */
@Component
public class MemoryBudget {
  /** Work on a body holds one of the web server's 200 threads, and reads need the rest. */
  private static final int MAX_WORKERS = 128;

  private static final Duration MAX_WAIT = Duration.ofSeconds(2);

  private final Semaphore workers = new Semaphore(MAX_WORKERS);
  private final ArrivingBytes arrivals;
  private final Semaphore smallKib;
  private final Semaphore largeKib;
  private final long maxSmall;
  private final long maxLarge;
  private final Duration maxWait;

  /** Gives its memory back when closed. */
  public interface Reservation extends AutoCloseable {
    @Override
    void close();
  }

  MemoryBudget() {
    this(HeapFootprint.MAX, MAX_WAIT);
  }

  MemoryBudget(long maxFootprint, Duration maxWait) {
    this.maxWait = maxWait;
    maxLarge = maxFootprint;
    maxSmall = maxFootprint / 16;
    largeKib = new Semaphore(kib(maxLarge), true);
    smallKib = new Semaphore(kib(4 * maxSmall), true);
    arrivals = new ArrivingBytes(maxFootprint, System::nanoTime);
  }

  public ArrivingBytes arrivals() {
    return arrivals;
  }

  /** Waits briefly for room to work on a body of this {@link HeapFootprint}, or refuses it. */
  public Reservation reserve(long footprint) {
    if (footprint > maxLarge) {
      throw new Refusal(
          Refusal.Reason.TOO_LARGE,
          "The body holds so many values that it needs about %d MiB of memory, and this server has %d MiB for one; send less at a time, or give the server a larger heap"
              .formatted((footprint >> 20) + 1, maxLarge >> 20));
    }
    Semaphore pool = footprint <= maxSmall ? smallKib : largeKib;
    int kib = kib(footprint);
    if (!workers.tryAcquire()) {
      throw busy();
    }
    if (!await(pool, kib)) {
      workers.release();
      throw busy();
    }
    return () -> {
      pool.release(kib);
      workers.release();
    };
  }

  static Refusal busy() {
    return Refusal.unavailable("Too much is arriving at once; send this again shortly");
  }

  private boolean await(Semaphore pool, int kib) {
    try {
      return pool.tryAcquire(kib, maxWait.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private static int kib(long bytes) {
    return (int) Math.min(Integer.MAX_VALUE, bytes >> 10);
  }
}
