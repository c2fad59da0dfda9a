package dev.turnbook.quality.judges;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.turnbook.application.access.keys.TimeCursor;
import dev.turnbook.application.database.Database;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.readmodel.Activity;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Where each conversation stands with each judge. It holds no words of a conversation. */
@Component
public record Judgements(Database db) {
  private static final String UNTRIED = "passing_failures = 0, bad_answers = 0, cause = NULL";

  /** A conversation's state. The names are stored. */
  public enum State {
    JUDGED("judged"),
    WAITING("waiting"),
    SAMPLED_OUT("sampledOut"),
    OVER_BUDGET("overBudget"),
    FAILED("failed");

    private final String label;

    State(String label) {
      this.label = label;
    }

    /** As {@link Coverage} names it. */
    @JsonValue
    public String label() {
      return label;
    }

    /** Refuses a text that is no state's label. */
    public static State parse(@Nullable String text) {
      List<String> labels = Stream.of(values()).map(State::label).toList();
      return Stream.of(values())
          .filter(state -> state.label.equals(text))
          .findAny()
          .orElseThrow(
              () -> RawParameters.refusal("state", "one of " + String.join(", ", labels), text));
    }
  }

  /** A row as it was read. A change to it is dropped if the conversation has gone on since. */
  record Row(
      String judge,
      String conversation,
      long activityVersion,
      Instant activeAt,
      int passingFailures,
      int badAnswers,
      @Nullable String cause) {}

  public Coverage coverage(Judge judge) {
    Map<State, Long> counts = new EnumMap<>(State.class);
    db.sql("SELECT state, COUNT(*) FROM judgement WHERE judge_id = ? GROUP BY state")
        .param(judge.id())
        .query(
            row -> {
              counts.put(State.valueOf(row.getString(1)), row.getLong(2));
            });
    return new Coverage(
        counts.getOrDefault(State.JUDGED, 0L),
        counts.getOrDefault(State.WAITING, 0L),
        counts.getOrDefault(State.SAMPLED_OUT, 0L),
        counts.getOrDefault(State.OVER_BUDGET, 0L),
        counts.getOrDefault(State.FAILED, 0L));
  }

  /** Lets a conversation wait, unless this activity is known or a verdict covers it. */
  void noteActivity(String judge, String conversation, Activity activity) {
    db.update(
        """
        INSERT INTO judgement (judge_id, conversation_id, state, activity_version, active_at)
        SELECT id, ?, 'WAITING', ?, ? FROM judge WHERE id = ?
        ON CONFLICT (judge_id, conversation_id) DO UPDATE SET
          activity_version = excluded.activity_version, active_at = excluded.active_at,
          state = CASE WHEN judgement.judged_version < excluded.activity_version THEN 'WAITING' ELSE 'JUDGED' END,
        """
            + UNTRIED
            + " WHERE judgement.activity_version < excluded.activity_version",
        conversation,
        activity.version(),
        activity.at().toEpochMilli(),
        judge);
  }

  void remove(String judge, String conversation) {
    db.update(
        "DELETE FROM judgement WHERE judge_id = ? AND conversation_id = ?", judge, conversation);
  }

  void remove(Row row) {
    change(row, "DELETE FROM judgement");
  }

  void removeAll(String judge) {
    db.update("DELETE FROM judgement WHERE judge_id = ?", judge);
  }

  /** The longest quiet first. */
  List<Row> waiting(Judge judge, int limit) {
    return rows("judge_id = ? AND state = 'WAITING' ORDER BY active_at LIMIT ?", judge.id(), limit);
  }

  /** Those over budget that need no more than {@code room} tokens, the latest activity first. */
  List<Row> affordable(Judge judge, long room, int limit) {
    // Asked first, since the other query would pass over the whole backlog to find none.
    boolean any =
        db.exists(
            "SELECT 1 FROM judgement WHERE judge_id = ? AND state = 'OVER_BUDGET' AND needed_tokens <= ? ORDER BY needed_tokens LIMIT 1",
            judge.id(),
            room);
    return any
        ? rows(
            "judge_id = ? AND state = 'OVER_BUDGET' AND needed_tokens <= ? ORDER BY active_at DESC LIMIT ?",
            judge.id(),
            room,
            limit)
        : List.of();
  }

  List<Row> newestFirst(Judge judge, State state, TimeCursor before, int limit) {
    return rows(
        "judge_id = ? AND state = ? AND (active_at, conversation_id) < (?, ?) ORDER BY active_at DESC, conversation_id DESC LIMIT ?",
        judge.id(),
        state.name(),
        before.millis(),
        before.id(),
        limit);
  }

  /**
   * Notes a verdict on a version of the conversation. False if the row's activity has one already,
   * or the row is gone. A conversation that has gone on meanwhile keeps waiting.
   */
  boolean markJudged(Row row, long judgedVersion) {
    return db.update(
            "UPDATE judgement SET judged_version = ?, state = CASE WHEN activity_version > ? THEN state ELSE 'JUDGED' END, "
                + UNTRIED
                + " WHERE judge_id = ? AND conversation_id = ? AND judged_version < ?",
            judgedVersion,
            judgedVersion,
            row.judge,
            row.conversation,
            row.activityVersion)
        > 0;
  }

  void markSampledOut(Row row) {
    change(row, "UPDATE judgement SET state = 'SAMPLED_OUT', " + UNTRIED);
  }

  void markOverBudget(Row row, long neededTokens) {
    change(row, "UPDATE judgement SET state = 'OVER_BUDGET', needed_tokens = ?", neededTokens);
  }

  void markFailed(Row row, String cause) {
    change(row, "UPDATE judgement SET state = 'FAILED', cause = ?", cause);
  }

  /** Lets the conversation wait for another try, with new counts of its failures. */
  void markTried(Row row, String cause, int passingFailures, int badAnswers) {
    change(
        row,
        "UPDATE judgement SET state = 'WAITING', cause = ?, passing_failures = ?, bad_answers = ?",
        cause,
        passingFailures,
        badAnswers);
  }

  int retryFailed(Judge judge) {
    return db.update(
        "UPDATE judgement SET state = 'WAITING', "
            + UNTRIED
            + " WHERE judge_id = ? AND state = 'FAILED'",
        judge.id());
  }

  /** Another version of the judge may need fewer tokens. */
  void forgetNeeds(String judge) {
    db.update(
        "UPDATE judgement SET needed_tokens = 0 WHERE judge_id = ? AND state = 'OVER_BUDGET'",
        judge);
  }

  private void change(Row row, String statement, Object... values) {
    db.inTransaction(
        () ->
            db.sql(
                    statement
                        + " WHERE judge_id = ? AND conversation_id = ? AND activity_version = ? AND state <> 'JUDGED'")
                .params(values)
                .params(row.judge, row.conversation, row.activityVersion)
                .update());
  }

  private List<Row> rows(String condition, Object... values) {
    return db.sql("SELECT * FROM judgement WHERE " + condition)
        .params(values)
        .query(
            (row, n) ->
                new Row(
                    row.getString("judge_id"),
                    row.getString("conversation_id"),
                    row.getLong("activity_version"),
                    Instant.ofEpochMilli(row.getLong("active_at")),
                    row.getInt("passing_failures"),
                    row.getInt("bad_answers"),
                    row.getString("cause")))
        .list();
  }
}
