package dev.turnbook.query.readmodel;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One chat's {@link ChatHeader}, by its id. */
public interface HeaderRows {

  Optional<ChatHeader> head(String conversation);

  /** Empty for a chat of another workspace. */
  default Optional<ChatHeader> headIn(String workspace, String conversation) {
    return head(conversation).filter(head -> head.workspace().equals(workspace));
  }

  /** Changes headers, and with them the {@link HeaderIndex}. */
  interface Editor extends HeaderRows {

    /** Saves a head in place of {@code previous}, which must be the stored one. */
    void saveHead(ChatHeader head, @Nullable ChatHeader previous);
  }
}
