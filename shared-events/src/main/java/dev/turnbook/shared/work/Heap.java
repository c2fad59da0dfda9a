package dev.turnbook.shared.work;

import com.google.common.base.Throwables;
import com.google.common.cache.CacheBuilder;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Sizes of caches and buffers, as fractions of the heap. The operations page lists them all. */
public final class Heap {
  public static final long BYTES = Runtime.getRuntime().maxMemory();

  private static volatile boolean ranOut;

  private Heap() {}

  /** Remembers an OutOfMemoryError. Call it wherever a thread catches a failure and goes on. */
  public static void noteIfExhausted(Throwable failure) {
    if (Throwables.getRootCause(failure) instanceof OutOfMemoryError) {
      ranOut = true;
    }
  }

  /** Whether the heap has run out, after which any thread's state may be broken. */
  public static boolean ranOut() {
    return ranOut;
  }

  /** The heap's size divided by {@code divisor}, in bytes, but at most {@code atMostMib} MiB. */
  public static long fraction(int divisor, long atMostMib) {
    return Math.min(BYTES / divisor, atMostMib << 20);
  }

  /**
   * A cache that drops the least recently used entries. It is Guava's, because Caffeine favours
   * frequent entries over new ones, and these entries are needed once, soon after they are added.
   */
  public static <K, V> Map<K, V> recentlyUsed(long capacityBytes, ToLongFunction<V> bytes) {
    return CacheBuilder.newBuilder()
        .concurrencyLevel(1)
        .maximumWeight(capacityBytes)
        .<K, V>weigher((key, value) -> (int) Math.min(Integer.MAX_VALUE, bytes.applyAsLong(value)))
        .build()
        .asMap();
  }
}
