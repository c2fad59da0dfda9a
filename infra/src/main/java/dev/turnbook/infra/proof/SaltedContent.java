package dev.turnbook.infra.proof;

import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.payload.Sha256;

/** A payload's salt and uncompressed bytes. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record SaltedContent(byte[] salt, byte[] bytes) {
  private static final int SALT_BYTES = 16;

  /** The length counts, or bytes could move between salt and content under the same hash. */
  boolean fits(PayloadRef payload) {
    return salt.length == SALT_BYTES && Sha256.hex(salt, bytes).equals(payload.hash());
  }
}
