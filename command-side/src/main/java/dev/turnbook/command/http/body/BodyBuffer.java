package dev.turnbook.command.http.body;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.turnbook.shared.failure.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that are gathered within the limit of a body and the room that {@link ArrivingBytes} gives.
 */
final class BodyBuffer {
  /** Chunks double up to this size, and no chunk is ever copied. */
  private static final int MAX_CHUNK_BYTES = 256 << 10;

  private static final byte[] NONE = {};

  /** Also this buffer's lock, since another body's thread may drop this body. */
  private final ArrivingBytes arrivals;

  private final ArrivingBytes.Claim claim;
  private final long announced;
  private final BodyLimit limit;
  private final String name;
  private ByteString fullChunks = ByteString.EMPTY;
  private byte[] chunk = NONE;
  private int filled;
  private @Nullable Refusal refusal;

  BodyBuffer(ArrivingBytes arrivals, long announced, BodyLimit limit, String name) {
    this.arrivals = arrivals;
    this.announced = announced;
    this.limit = limit;
    this.name = name;
    this.claim = arrivals.open(announced, this::drop);
  }

  /** False once the body is refused. */
  boolean append(byte[] more, int count) {
    synchronized (arrivals) {
      int size = fullChunks.size() + filled + count;
      if (Math.max(size, announced) > limit.bytes()) {
        refuse(limit.exceededBy(name));
      }
      int fitting = Math.min(count, chunk.length - filled);
      int rest = count - fitting;
      long expected = announced >= size ? announced - size : Long.MAX_VALUE;
      int room = rest == 0 ? 0 : rest + (int) Math.min(expected, Math.min(size, MAX_CHUNK_BYTES));
      if (!claim.add(count, room)) {
        return false;
      }
      System.arraycopy(more, 0, chunk, filled, fitting);
      filled += fitting;
      if (rest > 0) {
        fullChunks = bytes();
        chunk = new byte[room];
        System.arraycopy(more, fitting, chunk, 0, rest);
        filled = rest;
      }
      return true;
    }
  }

  void complete() {
    claim.complete();
  }

  /** The bytes that have arrived. Throws the refusal if they were dropped. */
  ByteString bytes() {
    synchronized (arrivals) {
      if (refusal != null) {
        throw refusal;
      }
      return fullChunks.concat(UnsafeByteOperations.unsafeWrap(chunk, 0, filled));
    }
  }

  void refuse(Refusal why) {
    synchronized (arrivals) {
      claim.close();
      drop(why);
    }
  }

  void close() {
    synchronized (arrivals) {
      claim.close();
      freeChunks();
    }
  }

  private void drop(Refusal why) {
    freeChunks();
    refusal = refusal == null ? why : refusal;
  }

  private void freeChunks() {
    fullChunks = ByteString.EMPTY;
    chunk = NONE;
    filled = 0;
  }
}
