package dev.turnbook.query.readmodel;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One chat's {@link ChatHeader}, by its id. */
public interface HeaderRows {

  Optional<ChatHeader> header(String conversation);

  /** Empty for a chat of another workspace. */
  default Optional<ChatHeader> headerIn(String workspace, String conversation) {
    return header(conversation).filter(header -> header.workspace().equals(workspace));
  }

  /** Changes headers, and with them the {@link HeaderIndex}. */
  interface Editor extends HeaderRows {

    /** Saves a header in place of {@code previous}, which must be the stored one. */
    void saveHeader(ChatHeader header, @Nullable ChatHeader previous);
  }
}
