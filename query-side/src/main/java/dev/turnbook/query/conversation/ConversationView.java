package dev.turnbook.query.conversation;

import com.fasterxml.jackson.annotation.JsonUnwrapped;

/** A whole conversation as the API shows it. */
public record ConversationView(
    @JsonUnwrapped ConversationSummary summary, @JsonUnwrapped Dialogue dialogue) {}
