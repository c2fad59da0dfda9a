package dev.turnbook.query.conversation;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import org.jspecify.annotations.Nullable;

/** An item of the list of conversations. */
public record ListedConversation(
    @JsonUnwrapped ConversationSummary summary,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String snippet)
    implements Disclosing {

  @Override
  public void disclose(Disclosure disclosure) {
    disclosure.conversation(summary.id());
  }
}
