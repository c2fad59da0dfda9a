package dev.turnbook.command.http.body;

import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.work.Heap;

/**
 * The most bytes of a body, before and after decompression.
 *
 * @param advice the last words of the message that refuses a larger body
 */
public record BodyLimit(int bytes, String advice) {
  /** The limit of every body but an export of spans or logs. */
  public static final BodyLimit STANDARD = new BodyLimit(10 << 20, "");

  /** The limit of OTLP exports: the setting, as far as the heap has room for such an export. */
  public static BodyLimit ofExports(int mebibytes) {
    long affordable = (Heap.BYTES / 7) >> 20;
    return mebibytes <= affordable
        ? new BodyLimit(mebibytes << 20, "; send smaller batches, or raise TURNBOOK_MAX_EXPORT_MB")
        : new BodyLimit(
            (int) affordable << 20, "; send smaller batches, or give the server a larger heap");
  }

  public Refusal exceededBy(String what) {
    return new Refusal(
        Refusal.Reason.TOO_LARGE,
        "%s is larger than the limit of %d MiB%s".formatted(what, bytes >> 20, advice));
  }
}
