package dev.turnbook.application.audit;

import org.springframework.stereotype.Component;

/**
 * Checks one conversation's events, its payloads and what is shown of it. Checkpoints cover the
 * whole log, and play no part.
 */
@Component
public record ConversationVerifier(
    StoredRecords records, StoredCheckpoints stored, ReadModelCheck shown) {

  /** The caller sees to it that the conversation is its workspace's. */
  public Verdict verify(String id) {
    return new Verification(records, stored, true, shown).ofConversation(id);
  }
}
