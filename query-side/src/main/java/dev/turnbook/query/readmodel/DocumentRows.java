package dev.turnbook.query.readmodel;

import dev.turnbook.shared.json.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A chat's {@link ChatDocument documents}, which are stored in pages. */
public interface DocumentRows {

  /** A document's pages from one number up to another, as far as it has them. */
  List<byte[]> pages(String conversation, ChatDocument kind, int from, int to);

  default Optional<byte[]> document(String conversation, ChatDocument kind) {
    List<byte[]> pages = pages(conversation, kind, 0, Integer.MAX_VALUE);
    return pages.isEmpty() ? Optional.empty() : Optional.of(ChatDocument.join(pages));
  }

  /** The imported messages as a JSON array, which is empty once they have expired. */
  default byte[] messages(String conversation) {
    return document(conversation, ChatDocument.MESSAGES).orElseGet(ChatDocument.MESSAGES::empty);
  }

  /** The imported system prompt. */
  default Optional<String> instructions(String conversation) {
    return document(conversation, ChatDocument.INSTRUCTIONS)
        .map(json -> Json.OWN.readValue(json, String.class));
  }

  /** Some bytes of what {@link Editor#saveDocument} saved. */
  default byte[] slice(String conversation, ChatDocument kind, int from, int to) {
    int first = from / ChatDocument.PAGE_BYTES;
    int skipped = first * ChatDocument.PAGE_BYTES;
    return Arrays.copyOfRange(
        ChatDocument.join(pages(conversation, kind, first, (to - 1) / ChatDocument.PAGE_BYTES + 1)),
        from - skipped,
        to - skipped);
  }

  /** Changes documents. */
  interface Editor extends DocumentRows {

    /** Puts these in the place of a document's pages from a number on. */
    void savePages(String conversation, ChatDocument kind, int from, List<byte[]> pages);

    default void saveDocument(String conversation, ChatDocument kind, byte[] json) {
      savePages(conversation, kind, 0, ChatDocument.split(json));
    }
  }
}
