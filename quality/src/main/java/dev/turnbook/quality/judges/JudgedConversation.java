package dev.turnbook.quality.judges;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where one conversation stands with a judge.
 *
 * @param externalId absent for a moment after an erasure, until the conversation leaves the list
 * @param activeAt when something was last said or done in it
 * @param cause why it failed, or why the last try did while it waits for another
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record JudgedConversation(
    String conversationId,
    @Nullable String externalId,
    Judgements.State state,
    Instant activeAt,
    @Nullable String cause)
    implements Disclosing {
  @Override
  public void disclose(Disclosure disclosure) {
    disclosure.conversation(conversationId);
  }
}
