package dev.turnbook.command.storage.payload;

import dev.turnbook.shared.payload.Compression;
import dev.turnbook.shared.payload.Repeats;
import java.util.BitSet;
import java.util.List;

/**
 * The earlier payload that a payload is stored as differences from.
 *
 * @param id 0 where there is no base
 * @param chainCost the work of unpacking the base, with all the bases below it
 * @param runs what the payload repeats of the base and of itself
 */
record PayloadBase(long id, int size, int chainCost, List<Repeats.Run> runs) {
  static PayloadBase of(long id, byte[] base, int chainCost, byte[] payload) {
    return new PayloadBase(id, base.length, chainCost, Repeats.find(base, payload));
  }

  static PayloadBase none(byte[] payload) {
    return new PayloadBase(0, 0, 0, Compression.ownRuns(payload));
  }

  /** The offsets of the base's bytes that the payload repeats. */
  BitSet used() {
    BitSet used = new BitSet(size);
    for (Repeats.Run run : runs) {
      if (run.from() < size) {
        used.set(run.from(), run.from() + run.length());
      }
    }
    return used;
  }

  boolean isWhollyUsed() {
    return used().cardinality() == size;
  }

  /** How many of the payload's bytes come from the base. */
  int savedBytes() {
    int bytes = 0;
    for (Repeats.Run run : runs) {
      bytes += run.from() < size ? run.length() : 0;
    }
    return bytes;
  }

  int repeatedBytes() {
    return runs.stream().mapToInt(Repeats.Run::length).sum();
  }
}
