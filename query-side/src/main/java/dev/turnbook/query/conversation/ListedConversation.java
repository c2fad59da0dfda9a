package dev.turnbook.query.conversation;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import org.jspecify.annotations.Nullable;

/** An item of the list of conversations. */
public record ListedConversation(
    @JsonUnwrapped ConversationSummary summary,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String snippet) {}
