package dev.turnbook.command.provider.voice;

import com.google.protobuf.ByteString;
import dev.turnbook.command.http.body.BodyLimit;
import dev.turnbook.shared.failure.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * A webhook's body on its way past the signature check. It keeps a copy only while that is within
 * the request limit and the memory that all deliveries share, since anyone can send one.
 */
final class SignedBodyStream extends InputStream {
  /** These bytes need no memory budget, so that large bodies cannot crowd out ordinary ones. */
  private static final int FREE_BYTES = 256 * 1024;

  private static final int CHUNK_BYTES = 8192;
  private static final Duration MAX_TIME = Duration.ofMinutes(5);

  private final InputStream body;
  private final SignatureCheck proof;
  private final int maxMib;
  private final Semaphore sharedBytes;
  private final long startNanos = System.nanoTime();
  private ByteString.@Nullable Output kept = ByteString.newOutput(CHUNK_BYTES);
  private long size;
  private int borrowed;

  SignedBodyStream(InputStream body, SignatureCheck proof, int maxMib, Semaphore sharedBytes) {
    this.body = body;
    this.proof = proof;
    this.maxMib = maxMib;
    this.sharedBytes = sharedBytes;
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) {
    int count;
    try {
      count = body.read(bytes, offset, length);
    } catch (IOException e) {
      throw Refusal.invalid("The body was cut off before its end");
    }
    if (count > 0) {
      size += count;
      if (size > (long) maxMib << 20) {
        throw tooLarge(maxMib);
      }
      if (System.nanoTime() - startNanos > MAX_TIME.toNanos()) {
        throw Refusal.invalid(
            "The body took more than %d minutes to arrive".formatted(MAX_TIME.toMinutes()));
      }
      proof.update(bytes, offset, count);
      keep(bytes, offset, count);
    }
    return count;
  }

  /** Reads what is left, and refuses a body that does not fit its signature. */
  void verify() {
    byte[] chunk = new byte[CHUNK_BYTES];
    while (read(chunk, 0, chunk.length) >= 0) {
      // Reading is what feeds the proof.
    }
    proof.require();
  }

  byte[] bytes() {
    if (kept == null) {
      throw size > BodyLimit.STANDARD.bytes()
          ? BodyLimit.STANDARD.exceededBy("The body")
          : Refusal.unavailable("Too many large webhooks are arriving at once; try again shortly");
    }
    return kept.toByteString().toByteArray();
  }

  void discard() {
    kept = null;
    sharedBytes.release(borrowed);
    borrowed = 0;
  }

  @Override
  public void close() {
    discard();
  }

  static Refusal tooLarge(int maxMib) {
    return new Refusal(
        Refusal.Reason.TOO_LARGE, "The body is larger than the limit of %d MiB".formatted(maxMib));
  }

  private void keep(byte[] bytes, int offset, int count) {
    if (kept == null) {
      return;
    }
    int needed = size > FREE_BYTES ? count : 0;
    if (size > BodyLimit.STANDARD.bytes() || !sharedBytes.tryAcquire(needed)) {
      discard();
      return;
    }
    borrowed += needed;
    kept.write(bytes, offset, count);
  }
}
