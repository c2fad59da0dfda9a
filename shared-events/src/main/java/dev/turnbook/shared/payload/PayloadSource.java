package dev.turnbook.shared.payload;

/** Gives payloads by id. Besides a chat's events, that is all that projecting the chat needs. */
public interface PayloadSource {
  /**
   * A payload's uncompressed bytes. Throws {@link java.util.NoSuchElementException} if the payload
   * was deleted.
   */
  byte[] payload(long id);
}
