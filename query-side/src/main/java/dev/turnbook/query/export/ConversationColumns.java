package dev.turnbook.query.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.shared.json.ExactJson;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;

/** The table {@code conversations}, whose row is a conversation's summary. */
final class ConversationColumns {
  private ConversationColumns() {}

  static TableLayout<ConversationSummary> layout() {
    return TableLayout.<ConversationSummary>of(chat -> List.of(chat.summary()), Function.identity())
        .with(
            List.of(
                Column.text("source", chat -> chat.source().label()),
                Column.integer("version", ConversationSummary::version),
                Column.time("started_at", ConversationSummary::startedAt),
                Column.time("updated_at", ConversationSummary::updatedAt)))
        .with(
            LabelColumn.ALL.stream()
                .map(label -> Column.text(label.name(), label.ofConversation()))
                .toList())
        .with(
            List.of(
                Column.integer("turn_count", ConversationSummary::turnCount),
                Column.flag("failed", ConversationSummary::failed),
                Column.flag("differs", ConversationSummary::differs),
                Column.flag("transcript_expired", ConversationSummary::transcriptExpired),
                Column.json("metadata", chat -> ExactJson.stored(chat.metadata().getBytes(UTF_8)))))
        .with(UsageColumns.priced(ConversationSummary::usage))
        .with(
            List.of(
                Column.decimal("attention", chat -> BigDecimal.valueOf(chat.attention())),
                Column.json("signal_kinds", ConversationSummary::signalKinds)));
  }
}
