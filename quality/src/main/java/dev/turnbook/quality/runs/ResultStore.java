package dev.turnbook.quality.runs;

import dev.turnbook.application.database.Database;
import dev.turnbook.command.storage.payload.DerivedContent;
import dev.turnbook.command.testtrace.marks.TestMarkStore;
import dev.turnbook.quality.suites.TestCase;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * The table of results. A result's row exists before its conversation is read, and is only ever
 * updated. So words that arrive after an erasure or an expiry have nowhere to go.
 */
@Component
record ResultStore(Database db, TestMarkStore marks) implements DerivedContent {
  /** A result without its words. {@code firstWrongTurn} is 0 if no turn went wrong. */
  record Outline(
      String id,
      String caseId,
      int trial,
      ResultState state,
      int firstWrongTurn,
      List<Integer> latencies) {}

  record Stored(
      Outline outline,
      String runId,
      String suiteId,
      TestCase testCase,
      boolean wordsDeleted,
      ResultWords words) {
    String id() {
      return outline.id;
    }
  }

  List<Outline> of(String run) {
    return db.sql(
            "SELECT id, case_id, trial, state, first_wrong_turn, latencies FROM test_result WHERE run_id = ?")
        .param(run)
        .query((row, n) -> outline(row))
        .list();
  }

  Stored require(String workspace, String id) {
    return db.sql(
            """
            SELECT test_result.*, suite_id, run_case.name, definition
            FROM test_result JOIN run_case USING (run_id, case_id)
              JOIN suite_run ON suite_run.id = run_id JOIN suite ON suite.id = suite_id
            WHERE test_result.id = ? AND workspace = ?""")
        .params(id, workspace)
        .query(
            (row, n) ->
                new Stored(
                    outline(row),
                    row.getString("run_id"),
                    row.getString("suite_id"),
                    RunStore.testCase(row),
                    row.getInt("words_deleted") != 0,
                    words(row.getString("words"))))
        .optional()
        .orElseThrow(
            () -> Refusal.notFound("No result of this workspace has the id " + Refusal.quote(id)));
  }

  /** False if the result has ended or is gone. */
  boolean begin(String workspace, String id) {
    return db.update(
            "UPDATE test_result SET state = 'RUNNING', test_key = ? WHERE id = ? AND state IN ('WAITING', 'RUNNING')",
            marks.key(workspace, id),
            id)
        > 0;
  }

  /** Does nothing to a result that has ended. */
  void end(String id, ResultWords words) {
    db.update(
        """
        UPDATE test_result
        SET state = ?, first_wrong_turn = ?, latencies = ?, words = CASE WHEN words_deleted = 0 THEN ? END
        WHERE id = ? AND state IN ('WAITING', 'RUNNING')""",
        words.state().name(),
        words.firstWrongTurn(),
        Json.OWN.writeValueAsString(words.latencies()),
        Json.OWN.writeValueAsString(words),
        id);
  }

  @Override
  public String type() {
    return "test-result";
  }

  /** How each test ended stays, so that runs still compare. */
  @Override
  public boolean delete(String conversation) {
    int changed = 0;
    for (String id : idsOf(conversation)) {
      changed +=
          db.update(
              "UPDATE test_result SET words = NULL, words_deleted = 1 WHERE id = ? AND words_deleted = 0 AND state <> 'WAITING'",
              id);
    }
    return changed > 0;
  }

  @Override
  public boolean erase(String conversation) {
    boolean hadWords = delete(conversation);
    db.update(
        "DELETE FROM test_result WHERE (run_id, case_id) IN (SELECT run_id, case_id FROM run_case WHERE conversation_id = ?)",
        conversation);
    return db.update("DELETE FROM run_case WHERE conversation_id = ?", conversation) > 0
        || hadWords;
  }

  @Override
  public List<String> read(String conversation) {
    return idsOf(conversation).stream()
        .flatMap(
            id ->
                strings("SELECT words FROM test_result WHERE id = ? AND words IS NOT NULL", id)
                    .stream())
        .toList();
  }

  /** The results that replayed the chat, and those whose traces it holds. */
  private Set<String> idsOf(String chat) {
    Set<String> ids =
        new TreeSet<>(
            strings(
                "SELECT id FROM run_case JOIN test_result USING (run_id, case_id) WHERE conversation_id = ?",
                chat));
    for (String test : marks.testsEverOf(chat)) {
      ids.addAll(strings("SELECT id FROM test_result WHERE test_key = ?", test));
    }
    return ids;
  }

  private List<String> strings(String query, String value) {
    return db.sql(query).param(value).query((row, n) -> row.getString(1)).list();
  }

  private static ResultWords words(@Nullable String json) {
    return json == null ? ResultWords.NONE : Json.OWN.readValue(json, ResultWords.class);
  }

  private static Outline outline(ResultSet row) throws SQLException {
    return new Outline(
        row.getString("id"),
        row.getString("case_id"),
        row.getInt("trial"),
        ResultState.valueOf(row.getString("state")),
        row.getInt("first_wrong_turn"),
        List.of(Json.OWN.readValue(row.getString("latencies"), Integer[].class)));
  }
}
