package dev.turnbook.application.alerts;

import dev.turnbook.query.conversation.ConversationFilter;
import java.time.Instant;
import java.util.List;

/** Tells alerts which resolved issues have occurred again. */
public interface RegressedIssues {
  /** The ids of those that did so after a time, in a conversation that the filter finds. */
  List<String> since(String workspace, Instant start, ConversationFilter filter);
}
