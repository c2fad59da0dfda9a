package dev.turnbook.application.freshness;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets many waiting reads share one query, so that they do not crowd out the work they wait for.
 * Each gets the outcome of a query that began after it asked.
 */
final class CoalescedQuery {
  private final AtomicLong begun = new AtomicLong();
  private final LongSupplier query;
  private long value;
  private @Nullable RuntimeException failure;

  CoalescedQuery(LongSupplier query) {
    this.query = query;
  }

  long get() {
    long begunBefore = begun.get();
    synchronized (this) {
      if (begun.compareAndSet(begunBefore, begunBefore + 1)) {
        try {
          value = query.getAsLong();
          failure = null;
        } catch (RuntimeException e) {
          failure = e;
        }
      }
      if (failure != null) {
        throw failure;
      }
      return value;
    }
  }
}
