package dev.turnbook.query.conversation;

import dev.turnbook.query.price.Prices;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.reader.turn.BackgroundWork;
import java.util.List;
import java.util.Map;

/**
 * A whole conversation as a scan found it.
 *
 * @param traces by their ids
 * @param background as stored, with what each model used
 * @param prices those by which the conversation's usage was priced
 */
public record ScannedConversation(
    ConversationView view,
    Map<String, TraceRow> traces,
    List<BackgroundWork> background,
    Prices prices) {
  public ConversationSummary summary() {
    return view.summary();
  }
}
