package dev.turnbook.quality.runs;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import dev.turnbook.application.database.Database;
import dev.turnbook.command.storage.payload.PendingScrub;
import dev.turnbook.quality.suites.CaseDefinition;
import dev.turnbook.quality.suites.Suite;
import dev.turnbook.quality.suites.SuiteDeleted;
import dev.turnbook.quality.suites.TestCase;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** The tables of runs and of the cases that they ran. */
@Component
public record RunStore(Database db, PendingScrub scrub, Clock clock) {
  public static final int KEPT_PER_SUITE = 200;

  /** Longer than a runner waits for an agent and the judges in any usual test. */
  private static final Duration LONGEST_SILENCE = Duration.ofHours(1);

  private static final String RUNS =
      "SELECT suite_run.*, suite.name FROM suite_run JOIN suite ON suite.id = suite_id WHERE workspace = ? AND ";

  /** Newest first, from below a number. */
  public List<Run> of(Suite suite, int belowNumber, int limit) {
    return runs(
        "suite_id = ? AND number < ? ORDER BY number DESC LIMIT ?",
        suite.workspace(),
        suite.id(),
        belowNumber,
        limit);
  }

  public Run require(String workspace, String id) {
    return runs("suite_run.id = ?", workspace, id).stream()
        .findAny()
        .orElseThrow(
            () -> Refusal.notFound("No run of this workspace has the id " + Refusal.quote(id)));
  }

  /** As they were when the run began, in their order. */
  List<TestCase> cases(String run) {
    return db
        .sql("SELECT * FROM run_case WHERE run_id = ?")
        .param(run)
        .query((row, n) -> Map.entry(row.getInt("place"), testCase(row)))
        .list()
        .stream()
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  /** Call it inside a write transaction. Returns the run's id. */
  String insert(Suite suite, Actor actor, RunRequest request, List<TestCase> cases) {
    String id = UUID.randomUUID().toString();
    db.update("UPDATE suite SET last_run = last_run + 1 WHERE id = ?", suite.id());
    long number = db.number("SELECT last_run FROM suite WHERE id = ?", suite.id());
    db.update(
        "INSERT INTO suite_run (id, suite_id, number, label, actor, trials, started_at, heard_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        id,
        suite.id(),
        number,
        Strings.nullToEmpty(request.label()),
        actor.name(),
        request.trials(),
        clock.millis(),
        clock.millis());
    List<List<Object>> caseRows = new ArrayList<>();
    List<List<Object>> resultRows = new ArrayList<>();
    for (int place = 0; place < cases.size(); place++) {
      TestCase each = cases.get(place);
      caseRows.add(
          List.of(
              id,
              each.id(),
              place,
              each.name(),
              Strings.nullToEmpty(each.definition().conversationId()),
              Json.OWN.writeValueAsString(each.definition())));
      for (int trial = 1; trial <= request.trials(); trial++) {
        resultRows.add(
            List.of(
                UUID.randomUUID().toString(), id, each.id(), trial, ResultState.WAITING.name()));
      }
    }
    db.insertAll("run_case (run_id, case_id, place, name, conversation_id, definition)", caseRows);
    db.insertAll("test_result (id, run_id, case_id, trial, state)", resultRows);
    removeUpTo(suite, number - KEPT_PER_SUITE);
    return id;
  }

  void noteHeard(String run) {
    db.update("UPDATE suite_run SET heard_at = ? WHERE id = ?", clock.millis(), run);
  }

  void stop(String run) {
    db.update("UPDATE suite_run SET stopped = 1 WHERE id = ?", run);
  }

  void remove(String run) {
    db.update("DELETE FROM test_result WHERE run_id = ?", run);
    db.update("DELETE FROM run_case WHERE run_id = ?", run);
    db.update("DELETE FROM suite_run WHERE id = ?", run);
    scrub.note();
  }

  @EventListener
  void on(SuiteDeleted event) {
    removeUpTo(event.suite(), Integer.MAX_VALUE);
  }

  static TestCase testCase(ResultSet row) throws SQLException {
    return new TestCase(
        row.getString("case_id"),
        row.getString("name"),
        Json.OWN.readValue(row.getString("definition"), CaseDefinition.class));
  }

  List<String> idsUpTo(Suite suite, long number) {
    return db.sql("SELECT id FROM suite_run WHERE suite_id = ? AND number <= ?")
        .params(suite.id(), number)
        .query((row, n) -> row.getString(1))
        .list();
  }

  private void removeUpTo(Suite suite, long number) {
    idsUpTo(suite, number).forEach(this::remove);
  }

  private record Row(
      String id,
      String suiteId,
      String name,
      int number,
      String label,
      String actor,
      int trials,
      long startedAt,
      long heardAt,
      int stopped) {}

  private List<Run> runs(String condition, Object... values) {
    return db.sql(RUNS + condition).params(values).query(Row.class).list().stream()
        .map(row -> run(requireNonNull(row)))
        .toList();
  }

  private Run run(Row row) {
    Multiset<ResultState> states = EnumMultiset.create(ResultState.class);
    db.sql("SELECT state, COUNT(*) FROM test_result WHERE run_id = ? GROUP BY state")
        .param(row.id)
        .query((count, n) -> Map.entry(ResultState.valueOf(count.getString(1)), count.getInt(2)))
        .list()
        .forEach(count -> states.add(count.getKey(), count.getValue()));
    Tally tests = Tally.of(states);
    boolean stopped = row.stopped != 0 || clock.millis() - row.heardAt > LONGEST_SILENCE.toMillis();
    return new Run(
        row.id,
        row.suiteId,
        row.name,
        row.number,
        Strings.emptyToNull(row.label),
        row.actor,
        row.trials,
        Instant.ofEpochMilli(row.startedAt),
        tests.unfinished() == 0
            ? Run.State.FINISHED
            : stopped ? Run.State.STOPPED : Run.State.RUNNING,
        tests);
  }
}
