package dev.turnbook.query.history.feed;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import java.time.Instant;

/** What a conversation's event at {@code version} means to a client that keeps a copy. */
public record Change(String id, long version, Kind change, Instant at) implements Disclosing {
  /** Whether to read the conversation again, or why to drop it. */
  public enum Kind {
    @JsonProperty("updated")
    UPDATED,
    @JsonProperty("withdrawn")
    WITHDRAWN,
    @JsonProperty("erased")
    ERASED
  }

  @Override
  public void disclose(Disclosure disclosure) {
    disclosure.conversation(id);
  }
}
