package dev.turnbook.command.privacy.erasure;

import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The record of one erasure. It holds no content.
 *
 * @param id the conversation's id
 * @param version the version of the event that records the erasure
 */
public record Erasure(
    String id,
    String workspace,
    long version,
    Instant erasedAt,
    String actor,
    String keyId,
    @Nullable Instant liftedAt) {
  public Caller caller() {
    return new Caller(workspace, new Actor(keyId, actor));
  }
}
