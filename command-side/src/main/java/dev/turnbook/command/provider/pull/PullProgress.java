package dev.turnbook.command.provider.pull;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import dev.turnbook.command.provider.integration.ProviderFailure;
import dev.turnbook.shared.payload.Sha256;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The traces that a pull has fetched, so that its next attempt goes on where this one was cut
 * short. It holds hashes, since a provider's trace id can be any text.
 */
public final class PullProgress {
  /** Without a limit, a provider that keeps listing new traces would keep a pull going. */
  private static final int MAX_TRACES = 10_000;

  /** The server does not know the filter, or finds the request or its answer too large. */
  private static final Set<Integer> BATCH_REFUSED = Set.of(400, 413, 414, 422, 431);

  private final Instant beganAt;
  private final Set<String> earlier;
  private final Set<String> all;

  interface Fetch {
    void traces(List<String> ids) throws InterruptedException;
  }

  /** Takes what {@link #stored} gave, or an empty string for a pull that begins {@code now}. */
  public PullProgress(String stored, Instant now) {
    List<String> words = List.of(stored.split(" ", -1));
    this.beganAt = stored.isEmpty() ? now : Instant.ofEpochMilli(Long.parseLong(words.get(0)));
    this.earlier = Set.copyOf(words.subList(1, words.size()));
    this.all = new TreeSet<>(earlier);
  }

  /**
   * Fetches the missing traces, several at a time to spare the provider's rate limit. Those of a
   * batch that is refused are fetched singly, so that one which is too large keeps no other out.
   */
  void fetchMissing(Collection<String> ids, int batchSize, Fetch fetch)
      throws InterruptedException {
    List<String> missing = ids.stream().filter(id -> !earlier.contains(hash(id))).toList();
    Deque<List<String>> batches = new ArrayDeque<>(Lists.partition(missing, batchSize));
    ProviderFailure tooLarge = null;
    while (!batches.isEmpty()) {
      List<String> batch = batches.remove();
      try {
        fetch.traces(batch);
        if (all.size() < MAX_TRACES) {
          batch.forEach(id -> all.add(hash(id)));
        }
      } catch (ProviderFailure e) {
        if (batch.size() > 1 && BATCH_REFUSED.contains(e.status())) {
          batches.addAll(Lists.partition(batch, 1));
        } else if (e.status() == 413 || e.status() == 422) {
          tooLarge = e;
        } else {
          throw e;
        }
      }
    }
    if (tooLarge != null) {
      throw tooLarge;
    }
  }

  /** When the first attempt that fetched any trace began, or else this attempt. */
  public Instant beganAt() {
    return beganAt;
  }

  /** Whether this attempt has fetched any trace. */
  public boolean advanced() {
    return all.size() > earlier.size();
  }

  /** A stored format: {@link #beganAt} in milliseconds, then the hashes, with spaces between. */
  public String stored() {
    return all.isEmpty() ? "" : beganAt.toEpochMilli() + " " + String.join(" ", all);
  }

  private static String hash(String traceId) {
    return Sha256.hex(traceId.getBytes(UTF_8)).substring(0, 16);
  }
}
