package dev.turnbook.command.pull;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.payload.Sha256;
import java.util.Set;
import java.util.TreeSet;

/**
 * The traces that a read has fetched, so that its next attempt goes on where this one was cut
 * short. It holds hashes, since a provider's trace id can be any text.
 */
public final class ReadProgress {
  /** Or a provider that lists new traces for ever would keep a read going for ever. */
  private static final int MAX_TRACES = 10_000;

  private final Set<String> earlier;
  private final Set<String> all;

  public ReadProgress() {
    this("");
  }

  ReadProgress(String stored) {
    this.earlier = stored.isEmpty() ? Set.of() : Set.of(stored.split(" ", -1));
    this.all = new TreeSet<>(earlier);
  }

  boolean fetchedEarlier(String traceId) {
    return earlier.contains(hash(traceId));
  }

  void add(String traceId) {
    if (all.size() < MAX_TRACES) {
      all.add(hash(traceId));
    }
  }

  boolean advanced() {
    return all.size() > earlier.size();
  }

  String stored() {
    return String.join(" ", all);
  }

  private static String hash(String traceId) {
    return Sha256.hex(traceId.getBytes(UTF_8)).substring(0, 16);
  }
}
