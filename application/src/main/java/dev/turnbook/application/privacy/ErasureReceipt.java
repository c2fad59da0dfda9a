package dev.turnbook.application.privacy;

import dev.turnbook.command.privacy.erasure.Erasure;
import java.util.List;

/**
 * What an erasure took, or would take.
 *
 * @param matched the ids of the conversations
 * @param erased their records; empty in a dry run
 * @param heldTraces traces of the user that named no chat
 */
public record ErasureReceipt(
    boolean dryRun, List<String> matched, List<Erasure> erased, int heldTraces) {
  static ErasureReceipt of(List<Erasure> erased, int heldTraces) {
    return new ErasureReceipt(false, erased.stream().map(Erasure::id).toList(), erased, heldTraces);
  }

  static ErasureReceipt ofDryRun(List<String> matched, int heldTraces) {
    return new ErasureReceipt(true, matched, List.of(), heldTraces);
  }
}
