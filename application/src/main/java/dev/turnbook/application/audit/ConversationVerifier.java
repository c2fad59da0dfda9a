package dev.turnbook.application.audit;

import org.springframework.stereotype.Component;

/**
 * Checks one conversation's events, its payloads and its rows in the read model. Checkpoints cover
 * the whole event log, and play no part.
 */
@Component
public record ConversationVerifier(
    StoredRecords records, StoredCheckpoints stored, ReadModelCheck readModelCheck) {

  /** The caller must have checked that the conversation belongs to its workspace. */
  public Verdict verify(String id) {
    return new Verification(records, stored, true, readModelCheck).ofConversation(id);
  }
}
