package dev.turnbook.shared.work;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one stage leave the next what it would otherwise read again from disk. Past its capacity it
 * takes no more, and what nobody came for is dropped in time, so whoever takes must cope with
 * finding nothing.
 */
public final class Handoff<V> {
  private static final long KEPT_WHEN_FULL_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static final long KEPT_NANOS = TimeUnit.MINUTES.toNanos(10);

  private record Entry<V>(V value, long weight, long leftAt) {}

  private final Map<String, Entry<V>> entries = new LinkedHashMap<>();
  private final long capacity;
  private final LongSupplier nanoTime;
  private long weight;

  public Handoff(long capacity) {
    this(capacity, System::nanoTime);
  }

  Handoff(long capacity, LongSupplier nanoTime) {
    this.capacity = capacity;
    this.nanoTime = nanoTime;
  }

  public synchronized boolean hasRoom() {
    long now = nanoTime.getAsLong();
    for (var oldest = entries.values().iterator(); oldest.hasNext(); ) {
      Entry<V> entry = oldest.next();
      if (now - entry.leftAt < (weight < capacity ? KEPT_NANOS : KEPT_WHEN_FULL_NANOS)) {
        break;
      }
      weight -= entry.weight;
      oldest.remove();
    }
    return weight < capacity;
  }

  public synchronized void leave(String key, V value, long valueWeight) {
    var entry = new Entry<>(value, valueWeight, nanoTime.getAsLong());
    if (hasRoom() && entries.putIfAbsent(key, entry) == null) {
      weight += valueWeight;
    }
  }

  public synchronized @Nullable V take(String key) {
    Entry<V> entry = entries.remove(key);
    if (entry == null) {
      return null;
    }
    weight -= entry.weight;
    return nanoTime.getAsLong() - entry.leftAt < KEPT_NANOS ? entry.value : null;
  }
}
