package dev.turnbook.query.export;

import dev.turnbook.query.conversation.ScannedConversation;
import dev.turnbook.query.history.log.EventLog;
import java.util.Iterator;
import org.springframework.stereotype.Component;

/** Makes the tables to which each conversation gives its rows. */
@Component
public record ConversationTables(EventLog eventLog) {
  public Table<?> of(ExportTable table, Iterator<ScannedConversation> conversations) {
    TableLayout<?> layout =
        switch (table) {
          case CONVERSATIONS -> ConversationColumns.layout();
          case MESSAGES -> MessageRow.layout();
          case TURNS -> TurnRow.layout();
          case STEPS -> StepRow.layout();
          case SIGNALS -> SignalRow.layout();
          case BACKGROUND -> BackgroundRow.layout();
          case SCORES -> ScoreRow.layout();
          case COMMENTS -> CommentRow.layout();
          case EVENTS -> EventColumns.layout(eventLog);
          case ISSUES -> throw new IllegalArgumentException("An issue is no conversation's own");
          case CHANGES -> throw new IllegalArgumentException("Changes come from the feed");
        };
    return layout.filledFrom(conversations);
  }
}
