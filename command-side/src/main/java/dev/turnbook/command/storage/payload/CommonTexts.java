package dev.turnbook.command.storage.payload;

import dev.turnbook.shared.payload.Repeats;
import dev.turnbook.shared.work.Heap;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds bytes that several conversations of a workspace repeat, such as a system prompt and tool
 * definitions, and stores them once as a base for those conversations' first payloads. A payload
 * uses a common text only if it contains all of it, so the text holds no byte that only an erased
 * conversation sent.
 */
final class CommonTexts {
  static final int SHORTEST_BYTES = 1024;
  private static final int SHORTEST_RUN = 512;
  private static final int LONGEST_COMPARED = 1 << 20;
  private static final int KEPT_TEXTS = 8;
  private static final int KEPT_SAMPLES = 3;
  private static final int EAGER_SEARCHES = 32;

  /** Stores a common text, and returns its id. */
  interface Writer {
    long write(byte[] text);
  }

  /**
   * What is remembered of one workspace.
   *
   * @param texts the payload ids of the common texts that were used lately
   * @param samples recent first payloads, in which new common texts are sought
   * @param fruitless how many payloads have found no new common text since one last did
   */
  private record Known(List<Long> texts, List<byte[]> samples, long fruitless) {
    long bytes() {
      return 100 + samples.stream().mapToLong(sample -> sample.length).sum();
    }

    /** Searching is slow, so it becomes rare while it finds nothing. */
    boolean searches() {
      return fruitless < EAGER_SEARCHES || fruitless % EAGER_SEARCHES == 0;
    }
  }

  private final Map<String, Known> byWorkspace =
      Heap.recentlyUsed(Heap.fraction(64, 16), Known::bytes);
  private final PayloadReader reader;

  CommonTexts(PayloadReader reader) {
    this.reader = reader;
  }

  /**
   * The best base for a payload, which may be a new common text. Call it in a write transaction,
   * and call {@link #forget} if that is rolled back.
   */
  PayloadBase baseFor(String workspace, byte[] payload, Writer writer) {
    Known known = byWorkspace.getOrDefault(workspace, new Known(List.of(), List.of(), 0));
    PayloadBase best = null;
    List<byte[]> partlyUsed = new ArrayList<>(known.samples);
    for (int i = 0; i < known.texts.size() && !leavesLittle(best, payload); i++) {
      byte[] text = reader.base(known.texts.get(i));
      PayloadBase base = text == null ? null : PayloadBase.of(known.texts.get(i), text, 0, payload);
      if (base != null && !base.isWhollyUsed()) {
        partlyUsed.add(text);
      } else if (base != null && (best == null || base.size() > best.size())) {
        best = base;
      }
    }
    long fruitless = known.fruitless;
    if (!leavesLittle(best, payload)) {
      byte[] common = known.searches() ? longestCommon(partlyUsed, payload) : Repeats.NO_BASE;
      boolean pays = common.length >= SHORTEST_BYTES + (best == null ? 0 : best.size() * 5 / 4);
      best = pays ? PayloadBase.of(writer.write(common), common, 0, payload) : best;
      fruitless = pays ? 0 : fruitless + 1;
    }
    byte[] sample =
        payload.length > LONGEST_COMPARED ? Arrays.copyOf(payload, LONGEST_COMPARED) : payload;
    byWorkspace.put(
        workspace,
        new Known(
            best == null ? known.texts : withFirst(best.id(), known.texts, KEPT_TEXTS),
            withFirst(sample, known.samples, KEPT_SAMPLES),
            fruitless));
    return best == null ? PayloadBase.none(payload) : best;
  }

  void forget() {
    byWorkspace.clear();
  }

  private static boolean leavesLittle(@Nullable PayloadBase base, byte[] payload) {
    return base != null && payload.length - base.repeatedBytes() < 4 * SHORTEST_BYTES;
  }

  private static byte[] longestCommon(List<byte[]> others, byte[] payload) {
    byte[] longest = Repeats.NO_BASE;
    for (byte[] other : others) {
      BitSet used = PayloadBase.of(0, other, 0, payload).used();
      ByteArrayOutputStream common = new ByteArrayOutputStream();
      for (int from = used.nextSetBit(0); from >= 0; ) {
        int to = used.nextClearBit(from);
        if (to - from >= SHORTEST_RUN) {
          common.write(other, from, to - from);
        }
        from = used.nextSetBit(to);
      }
      longest = common.size() > longest.length ? common.toByteArray() : longest;
    }
    return longest;
  }

  private static <T> List<T> withFirst(T first, List<T> others, int limit) {
    return Stream.concat(Stream.of(first), others.stream()).distinct().limit(limit).toList();
  }
}
