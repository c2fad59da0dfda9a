package dev.turnbook.shared.payload;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdDictCompress;
import com.github.luben.zstd.ZstdDictDecompress;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.UnaryOperator;

/**
 * Packs bytes for storage, optionally as differences from a <i>base</i> (earlier bytes). The first
 * byte tells the format:
 *
 * <ul>
 *   <li>Format 1 is a plain zstd frame. It is still read, but no longer written.
 *   <li>Format 2 is the byte 2, the id of the base or 0, the unpacked size, and a zstd frame
 *       without its magic number, on the dictionary {@code format-2.zdict}. The frame alternates
 *       between new bytes (their count, then the bytes) and a {@link Repeats.Run} (its length, then
 *       its {@code from}). Numbers are varints.
 * </ul>
 *
 * <p>The dictionary holds common keys and words, and symbol tables from zstd's {@code
 * ZDICT_finalizeDictionary}, so that a small row needs no tables of its own. Stored data depends on
 * the dictionary, so it must never change.
 */
public final class Compression {
  public static final int FORMAT = 2;

  private static final byte ZSTD_MAGIC_START = 0x28;

  /** Below this size zstd finds every repeat by itself, so {@link Repeats} is not asked. */
  public static final int SMALL_BYTES = 8192;

  /** On agent traffic, level 4 is 3% smaller than level 3. Higher levels gain under 1% more. */
  private static final int LEVEL = 4;

  private static final int MAX_VARINT_BYTES = 10;
  private static final byte[] DICTIONARY = dictionary();
  private static final ZstdDictDecompress FOR_UNPACKING = new ZstdDictDecompress(DICTIONARY);

  // Setting up a zstd context costs more than handling a small payload, so idle ones are kept.
  private static final Queue<ZstdDecompressCtx> UNPACKERS = new ArrayBlockingQueue<>(8);
  private static final ZstdDictCompress FOR_PACKING = new ZstdDictCompress(DICTIONARY, LEVEL);
  private static final Packers DENSE =
      new Packers(packer -> packer.setDictID(false).loadDict(FOR_PACKING));
  private static final Packers QUICK = new Packers(packer -> packer.setLevel(-5));

  private record Packers(UnaryOperator<ZstdCompressCtx> setUp, Queue<ZstdCompressCtx> idle) {
    Packers(UnaryOperator<ZstdCompressCtx> setUp) {
      this(setUp, new ArrayBlockingQueue<>(8));
    }
  }

  private Compression() {}

  public static byte[] pack(byte[] bytes) {
    return packOn(0, bytes, ownRuns(bytes));
  }

  public static List<Repeats.Run> ownRuns(byte[] bytes) {
    return bytes.length < SMALL_BYTES ? List.of() : Repeats.find(Repeats.NO_BASE, bytes);
  }

  /** Packs faster and less densely, for bytes that are soon deleted. */
  public static byte[] packQuickly(byte[] bytes) {
    return pack(QUICK, bytes, 0, Repeats.findQuickly(bytes));
  }

  /** Packs bytes on a base, given the runs that {@link Repeats#find} found against that base. */
  public static byte[] packOn(long baseId, byte[] bytes, List<Repeats.Run> runs) {
    return pack(DENSE, bytes, baseId, runs);
  }

  /** The id of the base that unpacking needs, or 0. */
  public static long baseOf(byte[] packed) {
    return packed[0] == FORMAT ? readVarint(ByteBuffer.wrap(packed).position(1)) : 0;
  }

  public static byte[] unpack(byte[] packed) {
    return unpack(packed, Repeats.NO_BASE);
  }

  public static byte[] unpack(byte[] packed, byte[] base) {
    if (packed[0] == ZSTD_MAGIC_START) {
      return Zstd.decompress(packed, Math.toIntExact(Zstd.getFrameContentSize(packed)));
    }
    if (packed[0] != FORMAT) {
      throw new IllegalArgumentException("This release does not know the format " + packed[0]);
    }
    ByteBuffer header = ByteBuffer.wrap(packed).position(1);
    readVarint(header);
    byte[] bytes = new byte[Math.toIntExact(readVarint(header))];
    ByteBuffer steps = ByteBuffer.wrap(inflate(packed, header.position()));
    for (int at = 0; at < bytes.length; ) {
      int fresh = (int) readVarint(steps);
      steps.get(bytes, at, fresh);
      at += fresh;
      if (at < bytes.length) {
        int length = (int) readVarint(steps);
        int from = (int) readVarint(steps);
        boolean inBase = from < base.length;
        System.arraycopy(
            inBase ? base : bytes, inBase ? from : from - base.length, bytes, at, length);
        at += length;
      }
    }
    return bytes;
  }

  private static byte[] pack(Packers packers, byte[] bytes, long baseId, List<Repeats.Run> runs) {
    int freshBytes = bytes.length;
    for (Repeats.Run run : runs) {
      freshBytes -= run.length();
    }
    ByteBuffer steps = ByteBuffer.allocate(freshBytes + 2 * MAX_VARINT_BYTES * (runs.size() + 1));
    int at = 0;
    for (Repeats.Run run : runs) {
      putVarint(steps, run.at() - at).put(bytes, at, run.at() - at);
      putVarint(putVarint(steps, run.length()), run.from());
      at = run.at() + run.length();
    }
    putVarint(steps, bytes.length - at).put(bytes, at, bytes.length - at);
    ByteBuffer packed =
        ByteBuffer.allocate(3 * MAX_VARINT_BYTES + (int) Zstd.compressBound(steps.position()));
    putVarint(putVarint(packed.put((byte) FORMAT), baseId), bytes.length);
    return Arrays.copyOf(packed.array(), packed.position() + deflate(packers, steps, packed));
  }

  @SuppressWarnings("ByteBufferBackingArray") // Both buffers are allocated in pack.
  private static int deflate(Packers packers, ByteBuffer written, ByteBuffer into) {
    ZstdCompressCtx packer =
        Objects.requireNonNullElseGet(
            packers.idle.poll(),
            () -> packers.setUp.apply(new ZstdCompressCtx().setMagicless(true)));
    try {
      return packer.compressByteArray(
          into.array(), into.position(), into.remaining(), written.array(), 0, written.position());
    } finally {
      if (!packers.idle.offer(packer)) {
        packer.close();
      }
    }
  }

  private static byte[] inflate(byte[] packed, int from) {
    int length = packed.length - from;
    byte[] bytes = new byte[Math.toIntExact(Zstd.getFrameContentSize(packed, from, length, true))];
    ZstdDecompressCtx unpacker =
        Objects.requireNonNullElseGet(
            UNPACKERS.poll(),
            () -> new ZstdDecompressCtx().setMagicless(true).loadDict(FOR_UNPACKING));
    try {
      unpacker.decompressByteArray(bytes, 0, bytes.length, packed, from, length);
      return bytes;
    } finally {
      if (!UNPACKERS.offer(unpacker)) {
        unpacker.close();
      }
    }
  }

  private static ByteBuffer putVarint(ByteBuffer into, long number) {
    long rest = number;
    for (; rest >= 0x80; rest >>>= 7) {
      into.put((byte) (rest | 0x80));
    }
    return into.put((byte) rest);
  }

  private static long readVarint(ByteBuffer from) {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = from.get();
      number |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return number;
      }
    }
  }

  private static byte[] dictionary() {
    try {
      return Resources.toByteArray(Resources.getResource(Compression.class, "format-2.zdict"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
