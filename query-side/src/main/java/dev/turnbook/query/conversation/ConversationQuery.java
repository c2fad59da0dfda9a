package dev.turnbook.query.conversation;

import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How one conversation is read: at a version, at a time, or with neither as it is now. */
record ConversationQuery(Detail detail, @Nullable Long version, @Nullable Instant asOf) {

  static ConversationQuery parse(RawParameters raw) {
    Detail detail = Detail.parse(raw);
    if (raw.text("version").isPresent() && raw.text("asOf").isPresent()) {
      throw Refusal.invalid("Give version or asOf, not both");
    }
    return new ConversationQuery(
        detail, VersionRange.version(raw, "version").orElse(null), raw.time("asOf").orElse(null));
  }
}
