package dev.turnbook.command.storage.payload;

import java.util.List;

/**
 * A store of text that was made from conversations and is no payload, such as a model's answers.
 * Its beans are asked by every erasure, expiry and access request.
 */
public interface DerivedContent {
  /** Names its lines in an access request. */
  String type();

  /**
   * Deletes all that was made from the conversation, and returns whether there was any. It runs in
   * the transaction that deletes some or all of the conversation's content, under the lock on the
   * event log.
   */
  boolean delete(String conversation);

  /** Like {@link #delete}, when the whole conversation is erased. */
  default boolean erase(String conversation) {
    return delete(conversation);
  }

  /** What {@link #erase} would delete, each item as one line of JSON. */
  List<String> read(String conversation);
}
