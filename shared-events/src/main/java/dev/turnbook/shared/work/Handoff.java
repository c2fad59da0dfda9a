package dev.turnbook.shared.work;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lets one stage leave the next what it would otherwise read again from disk. Past its capacity it
 * takes no more, and what nobody came for is dropped in time, so whoever takes must cope with
 * finding nothing.
 */
public final class Handoff<V> {
  private static final long KEPT_NANOS = TimeUnit.MINUTES.toNanos(1);

  private record Entry<V>(V value, long weight, long leftAt) {}

  private final Map<String, Entry<V>> entries = new LinkedHashMap<>();
  private final long capacity;
  private long weight;

  public Handoff(long capacity) {
    this.capacity = capacity;
  }

  public synchronized boolean hasRoom() {
    for (var oldest = entries.values().iterator(); weight >= capacity && oldest.hasNext(); ) {
      Entry<V> entry = oldest.next();
      if (System.nanoTime() - entry.leftAt < KEPT_NANOS) {
        break;
      }
      weight -= entry.weight;
      oldest.remove();
    }
    return weight < capacity;
  }

  public synchronized void leave(String key, V value, long valueWeight) {
    if (hasRoom()
        && entries.putIfAbsent(key, new Entry<>(value, valueWeight, System.nanoTime())) == null) {
      weight += valueWeight;
    }
  }

  public synchronized @Nullable V take(String key) {
    Entry<V> entry = entries.remove(key);
    if (entry == null) {
      return null;
    }
    weight -= entry.weight;
    return entry.value;
  }
}
