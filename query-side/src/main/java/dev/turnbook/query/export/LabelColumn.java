package dev.turnbook.query.export;

import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.reader.label.Label;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A label's column, and how to read a conversation's own value of that label. */
record LabelColumn(
    String name, Label label, Function<ConversationSummary, @Nullable String> ofConversation) {
  static final List<LabelColumn> ALL =
      List.of(
          new LabelColumn("user_id", Label.USER_ID, ConversationSummary::userId),
          new LabelColumn("agent_name", Label.AGENT_NAME, ConversationSummary::agentName),
          new LabelColumn("agent_version", Label.AGENT_VERSION, ConversationSummary::agentVersion),
          new LabelColumn("environment", Label.ENVIRONMENT, ConversationSummary::environment),
          new LabelColumn("channel", Label.CHANNEL, ConversationSummary::channel),
          new LabelColumn("intent", Label.INTENT, ConversationSummary::intent));
}
