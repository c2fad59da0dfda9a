package dev.turnbook.shared.payload;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the long runs of a text that repeat a base or an earlier part of the text itself, as a
 * chat's history repeats in each model call. Inside a run it only compares memory, so its cost
 * follows the new bytes. Short repeats are left to zstd.
 */
public final class Repeats {
  public static final byte[] NO_BASE = {};

  /** Texts are indexed in blocks of this size. */
  private static final int BLOCK = 32;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /**
   * A stretch of the text that repeats earlier bytes.
   *
   * @param at where the run starts in the text
   * @param from where the earlier bytes start, counted as if the text followed the base
   */
  public record Run(int at, int from, int length) {}

  /** How closely to search. Steps are odd, so that they meet a block's start in any long run. */
  private record Effort(int shortestRun, int longestStep) {}

  private static final Effort THOROUGH = new Effort(48, 7);
  private static final Effort QUICK = new Effort(256, 31);

  private final byte[] base;
  private final byte[] text;
  private final Effort effort;

  /**
   * A hash table of blocks. A slot has the hash in its high half and the latest offset in its low.
   */
  private final long[] blocks;

  private Repeats(byte[] base, byte[] text, Effort effort) {
    this.base = base;
    this.text = text;
    this.effort = effort;
    int bytesPerSlot = effort.equals(QUICK) ? 4 * BLOCK : BLOCK;
    this.blocks =
        new long[Math.max(256, Integer.highestOneBit((base.length + text.length) / bytesPerSlot))];
  }

  /** The runs in the text's order, without overlap. */
  public static List<Run> find(byte[] base, byte[] text) {
    return new Repeats(base, text, THOROUGH).find();
  }

  /** Finds runs within the text. Only those of about a kilobyte or more are sure to be found. */
  static List<Run> findQuickly(byte[] text) {
    return new Repeats(NO_BASE, text, QUICK).find();
  }

  private List<Run> find() {
    index(base, 0, base.length, 0);
    List<Run> runs = new ArrayList<>();
    int indexed = 0;
    int newFrom = 0;
    for (int at = 0; at + BLOCK <= text.length; ) {
      indexed = index(text, indexed, at, base.length);
      int hash = hash(text, at);
      long block = blocks[hash & (blocks.length - 1)];
      Run run =
          block != 0 && (int) (block >> 32) == hash ? widestRun((int) block, at, newFrom) : null;
      if (run == null) {
        at += Math.min(1 + 2 * ((at - newFrom) / BLOCK), effort.longestStep);
      } else {
        runs.add(run);
        at = run.at + run.length;
        newFrom = at;
        indexed = at; // The run's blocks are indexed where it came from.
      }
    }
    return runs;
  }

  /** Adds the whole blocks in a range to the table, and returns where the last one ends. */
  private int index(byte[] bytes, int from, int to, int offset) {
    int at = from;
    for (; at + BLOCK <= to; at += BLOCK) {
      int hash = hash(bytes, at);
      blocks[hash & (blocks.length - 1)] = (long) hash << 32 | (offset + at);
    }
    return at;
  }

  private @Nullable Run widestRun(int candidate, int at, int newFrom) {
    boolean inBase = candidate < base.length;
    byte[] source = inBase ? base : text;
    int from = inBase ? candidate : candidate - base.length;
    // A run never overlaps its source, so that unpacking can copy it in one go.
    int longest = inBase ? base.length : at - from;
    int most = Math.min(text.length - at, inBase ? base.length - from : longest);
    int differs = Arrays.mismatch(source, from, from + most, text, at, at + most);
    int after = differs < 0 ? most : differs;
    int mostBefore = Math.min(Math.min(from, at - newFrom), longest - after);
    int before = 0;
    while (before < mostBefore && source[from - before - 1] == text[at - before - 1]) {
      before++;
    }
    return before + after < effort.shortestRun
        ? null
        : new Run(at - before, candidate - before, before + after);
  }

  private static int hash(byte[] bytes, int at) {
    long hash =
        (long) LONGS.get(bytes, at) * 0x9e3779b97f4a7c15L
            + (long) LONGS.get(bytes, at + 8) * 0xc2b2ae3d27d4eb4fL
            + (long) LONGS.get(bytes, at + 16) * 0x165667b19e3779f9L
            + (long) LONGS.get(bytes, at + 24) * 0xd6e8feb86659fd93L;
    return (int) (hash >>> 32) ^ (int) (hash >>> 48);
  }
}
