package dev.turnbook.query.export;

import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.query.conversation.Detail;
import dev.turnbook.query.conversation.ScannedConversation;
import dev.turnbook.shared.score.Judging;
import dev.turnbook.shared.score.Score;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A row of the table "scores".
 *
 * @param turn the turn's index in the conversation; absent on a score of the whole conversation
 */
record ScoreRow(ConversationSummary chat, @Nullable Long turn, Score score) {
  static TableLayout<ScoreRow> layout() {
    return TableLayout.of(ScoreRow::allOf, ScoreRow::chat)
        .with(
            List.of(
                Column.integer("turn_index", ScoreRow::turn),
                Column.text("name", row -> row.score.name()),
                Column.decimal("value", ScoreRow::value),
                Column.text("label", row -> row.score.label()),
                Column.text("explanation", row -> row.score.explanation()),
                Column.text("source", row -> row.score.source().label()),
                Column.text("trace_id", row -> row.score.traceId()),
                Column.text("span_id", row -> row.score.spanId()),
                Column.text("author", row -> row.score.author()),
                Column.integer("message_index", row -> CommentRow.messageIndex(row.score.target())),
                Column.integer(
                    "earlier_version", row -> CommentRow.earlierVersion(row.score.target())),
                Column.text("judge_id", row -> row.judging().map(Judging::id).orElse(null)),
                Column.integer(
                    "judge_version",
                    row -> row.judging().map(by -> (long) by.version()).orElse(null)),
                Column.text("judge_model", row -> row.judging().map(Judging::model).orElse(null)),
                Column.decimal(
                    "probability",
                    row ->
                        row.judging().map(by -> BigDecimal.valueOf(by.probability())).orElse(null)),
                Column.text("shortened", row -> row.judging().map(Judging::shortened).orElse(null)),
                Column.integer("judged_version", row -> row.score.judgedVersion()),
                Column.flag("stale", row -> Boolean.TRUE.equals(row.score.stale())),
                Column.json("evidence", row -> row.score.evidence())));
  }

  private Optional<Judging> judging() {
    return Optional.ofNullable(score.judge());
  }

  private static List<ScoreRow> allOf(ScannedConversation chat) {
    List<ScoreRow> rows = new ArrayList<>();
    for (TurnRow row : TurnRow.allOf(chat, Detail.OUTLINE)) {
      row.turn().scores().forEach(score -> rows.add(new ScoreRow(row.chat(), row.index(), score)));
    }
    chat.view().scores().forEach(score -> rows.add(new ScoreRow(chat.summary(), null, score)));
    return rows;
  }

  private @Nullable BigDecimal value() {
    Double value = score.value();
    return value == null ? null : BigDecimal.valueOf(value);
  }
}
