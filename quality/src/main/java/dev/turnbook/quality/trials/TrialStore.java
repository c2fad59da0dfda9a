package dev.turnbook.quality.trials;

import dev.turnbook.application.database.Database;
import dev.turnbook.command.storage.payload.DerivedContent;
import dev.turnbook.command.storage.payload.PendingScrub;
import dev.turnbook.quality.judges.JudgeBelongings;
import dev.turnbook.quality.models.ModelReply;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.score.Score;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.SqlParameterValue;
import org.springframework.stereotype.Component;

/**
 * Keeps trials and their verdicts. A conversation's row exists before the conversation is read, and
 * a verdict only ever updates it. So once an erasure has deleted the row, a late answer is dropped.
 */
@Component
record TrialStore(Database db, PendingScrub pendingScrub)
    implements DerivedContent, JudgeBelongings {
  private static final String SELECT =
      """
      SELECT trial.*,
        (SELECT COUNT(*) FROM trial_chat WHERE trial_id = trial.id) AS kept,
        (SELECT COUNT(verdict) FROM trial_chat WHERE trial_id = trial.id) AS judged,
        (SELECT COUNT(cause) FROM trial_chat WHERE trial_id = trial.id) AS failed
      FROM trial WHERE judge_id = ?""";

  /** One conversation of a trial. It waits while it has neither a verdict nor a failure's cause. */
  record Row(
      String conversation, int place, int calls, @Nullable Score verdict, @Nullable String cause) {}

  void insert(String id, String judge, TrialRequest request, List<String> chats, Instant now) {
    db.sql(
            "INSERT INTO trial (id, judge_id, version, compare_with, state, created_at, chats) VALUES (?, ?, ?, ?, 'RUNNING', ?, ?)")
        .params(
            id,
            judge,
            request.version().number(),
            new SqlParameterValue(Types.VARCHAR, request.compareWith()),
            now.toEpochMilli(),
            chats.size())
        .update();
    for (int place = 0; place < chats.size(); place++) {
      db.update(
          "INSERT INTO trial_chat (trial_id, conversation_id, place) VALUES (?, ?, ?)",
          id,
          chats.get(place),
          place);
    }
  }

  /** Newest first. */
  List<Trial> of(String judge) {
    return db.sql(SELECT).param(judge).query((row, n) -> trial(row)).list().stream()
        .sorted(Comparator.comparing(Trial::createdAt).thenComparing(Trial::id).reversed())
        .toList();
  }

  Optional<Trial> find(String judge, String id) {
    return db.sql(SELECT + " AND id = ?")
        .params(judge, id)
        .query((row, n) -> trial(row))
        .optional();
  }

  Optional<String> judgeOfRunning(String trial) {
    return db.sql("SELECT judge_id FROM trial WHERE id = ? AND state = 'RUNNING'")
        .param(trial)
        .query((row, n) -> row.getString(1))
        .optional();
  }

  /** In the order in which they were chosen. */
  List<Row> rows(String trial) {
    return rows(trial, "");
  }

  Optional<Row> nextWaiting(String trial) {
    return rows(trial, " AND verdict IS NULL AND cause IS NULL").stream().findFirst();
  }

  /** Counts a call before it is made, so that crashes cannot repeat it without end. */
  boolean beginCall(String trial, String conversation) {
    return db.update(
            "UPDATE trial_chat SET calls = calls + 1 WHERE trial_id = ? AND conversation_id = ?",
            trial,
            conversation)
        > 0;
  }

  void charge(String trial, ModelReply.Tokens tokens) {
    db.update(
        "UPDATE trial SET calls = calls + 1, input_tokens = input_tokens + ?, output_tokens = output_tokens + ? WHERE id = ?",
        tokens.input(),
        tokens.output(),
        trial);
  }

  void saveVerdict(String trial, String conversation, Score verdict) {
    db.update(
        "UPDATE trial_chat SET verdict = ?, cause = NULL WHERE trial_id = ? AND conversation_id = ?",
        Json.OWN.writeValueAsString(verdict),
        trial,
        conversation);
  }

  void saveFailure(String trial, String conversation, String cause) {
    db.update(
        "UPDATE trial_chat SET cause = ? WHERE trial_id = ? AND conversation_id = ? AND verdict IS NULL",
        cause,
        trial,
        conversation);
  }

  /** Does nothing to a trial that has ended. */
  void setState(String trial, Trial.State state, @Nullable String problem) {
    db.update(
        "UPDATE trial SET state = ?, problem = ? WHERE id = ? AND state = 'RUNNING'",
        state.name(),
        new SqlParameterValue(Types.VARCHAR, problem),
        trial);
  }

  void remove(String trial) {
    db.inTransaction(
        () -> {
          db.update("DELETE FROM trial_chat WHERE trial_id = ?", trial);
          db.update("DELETE FROM trial WHERE id = ?", trial);
          pendingScrub.note();
        });
  }

  @Override
  public void deleteOfJudge(String judge) {
    of(judge).forEach(trial -> remove(trial.id()));
  }

  @Override
  public String type() {
    return "trial-verdict";
  }

  @Override
  public boolean delete(String conversation) {
    return db.update("DELETE FROM trial_chat WHERE conversation_id = ?", conversation) > 0;
  }

  @Override
  public List<String> read(String conversation) {
    return db.sql(
            "SELECT verdict FROM trial_chat WHERE conversation_id = ? AND verdict IS NOT NULL")
        .param(conversation)
        .query((row, n) -> row.getString(1))
        .list();
  }

  private List<Row> rows(String trial, String condition) {
    return db
        .sql("SELECT * FROM trial_chat WHERE trial_id = ?" + condition)
        .param(trial)
        .query((row, n) -> row(row))
        .list()
        .stream()
        .sorted(Comparator.comparingInt(Row::place))
        .toList();
  }

  private static Row row(ResultSet row) throws SQLException {
    String verdict = row.getString("verdict");
    return new Row(
        row.getString("conversation_id"),
        row.getInt("place"),
        row.getInt("calls"),
        verdict == null ? null : Json.OWN.readValue(verdict, Score.class),
        row.getString("cause"));
  }

  private static Trial trial(ResultSet row) throws SQLException {
    int chats = row.getInt("chats");
    int kept = row.getInt("kept");
    int judged = row.getInt("judged");
    int failed = row.getInt("failed");
    return new Trial(
        row.getString("id"),
        row.getInt("version"),
        row.getString("compare_with"),
        Trial.State.valueOf(row.getString("state")),
        row.getString("problem"),
        Instant.ofEpochMilli(row.getLong("created_at")),
        chats,
        judged,
        failed,
        kept - judged - failed,
        chats - kept,
        row.getInt("calls"),
        new ModelReply.Tokens(row.getLong("input_tokens"), row.getLong("output_tokens")));
  }
}
