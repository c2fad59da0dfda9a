package dev.turnbook.query.export;

import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.query.conversation.Detail;
import dev.turnbook.query.conversation.ScannedConversation;
import dev.turnbook.query.conversation.SignalView;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row of the table "signals".
 *
 * @param turn the turn's index in the conversation; absent where no trace shows the exchange
 */
record SignalRow(ConversationSummary chat, @Nullable Long turn, SignalView signal) {
  static TableLayout<SignalRow> layout() {
    return TableLayout.of(SignalRow::allOf, SignalRow::chat)
        .with(
            List.of(
                Column.integer("turn_index", SignalRow::turn),
                Column.text("kind", row -> row.signal.kind().label()),
                Column.text("subject", row -> row.signal.subject()),
                Column.text("detail", row -> row.signal.detail()),
                Column.json("message_indexes", row -> row.signal.messageIndexes()),
                new Column<SignalRow>(
                    "recovered", Column.Type.BOOLEAN, row -> row.signal.recovered()),
                Column.time("started_at", row -> row.signal.at()),
                Column.text("trace_id", row -> row.signal.traceId()),
                Column.text("cause", row -> row.signal.cause())));
  }

  private static List<SignalRow> allOf(ScannedConversation chat) {
    Map<SignalView, Long> turnOf = new HashMap<>();
    List<Detail.ShownTurn> turns = chat.view().turns();
    for (int index = 0; index < turns.size(); index++) {
      for (SignalView signal : turns.get(index).entry().signals()) {
        turnOf.put(signal, (long) index);
      }
    }
    return chat.view().signals().stream()
        .map(signal -> new SignalRow(chat.summary(), turnOf.get(signal), signal))
        .toList();
  }
}
