package dev.turnbook.quality.suites;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import dev.turnbook.application.database.Database;
import dev.turnbook.command.storage.payload.DerivedContent;
import dev.turnbook.command.storage.payload.PendingScrub;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/**
 * The tables of suites and their cases. A case goes when the conversation that it replays is
 * erased.
 */
@Component
public record SuiteStore(Database db, PendingScrub scrub) implements DerivedContent {
  private static final String SUITES =
      "SELECT suite.*, (SELECT COUNT(*) FROM suite_case WHERE suite_id = suite.id) AS cases FROM suite WHERE workspace = ?";

  /** By name. */
  public List<Suite> of(String workspace) {
    return db.sql(SUITES).param(workspace).query((row, n) -> suite(row)).list().stream()
        .sorted(Comparator.comparing(Suite::name, String.CASE_INSENSITIVE_ORDER))
        .toList();
  }

  public Optional<Suite> find(String workspace, String id) {
    return db.sql(SUITES + " AND id = ?")
        .params(workspace, id)
        .query((row, n) -> suite(row))
        .optional();
  }

  public Suite require(String workspace, String id) {
    return find(workspace, id)
        .orElseThrow(
            () -> Refusal.notFound("No suite of this workspace has the id " + Refusal.quote(id)));
  }

  public Optional<Suite> named(String workspace, String name) {
    return of(workspace).stream().filter(suite -> suite.name().equalsIgnoreCase(name)).findAny();
  }

  /** In the order in which they were added. */
  public List<TestCase> cases(Suite suite) {
    return cases("suite_id = ? ORDER BY place", suite.id());
  }

  public TestCase requireCase(Suite suite, String id) {
    return cases("id = ? AND suite_id = ?", id, suite.id()).stream()
        .findAny()
        .orElseThrow(() -> noCase(id));
  }

  /** Each once, in the order of the ids. */
  public List<TestCase> requireCases(Suite suite, List<String> ids) {
    Map<String, TestCase> all = Maps.uniqueIndex(cases(suite), TestCase::id);
    return ids.stream()
        .distinct()
        .map(id -> Optional.ofNullable(all.get(id)).orElseThrow(() -> noCase(id)))
        .toList();
  }

  /** The workspace's suites that have a case of this conversation. */
  public List<Suite> replaying(String workspace, String conversation) {
    Set<String> ids =
        db.sql("SELECT suite_id FROM suite_case WHERE conversation_id = ?")
            .param(conversation)
            .query((row, n) -> row.getString(1))
            .set();
    return ids.isEmpty()
        ? List.of()
        : of(workspace).stream().filter(suite -> ids.contains(suite.id())).toList();
  }

  /** The first of a suite's cases that replay a conversation. */
  public Optional<TestCase> caseOf(Suite suite, String conversation) {
    return cases(suite).stream()
        .filter(each -> conversation.equals(each.definition().conversationId()))
        .findFirst();
  }

  /** A suite without the count of its cases, and so quick to list. */
  public record Named(String id, String name, int lastAdded) {}

  /** The suite that was last given a single case comes first. Loading a file does not count. */
  public List<Named> byLatestCase(String workspace) {
    return db
        .sql("SELECT id, name, last_added FROM suite WHERE workspace = ?")
        .param(workspace)
        .query((row, n) -> new Named(row.getString(1), row.getString(2), row.getInt(3)))
        .list()
        .stream()
        .sorted(Comparator.comparingInt(Named::lastAdded).reversed().thenComparing(Named::name))
        .toList();
  }

  void noteAdded(Suite suite) {
    db.update(
        "UPDATE suite SET last_added = 1 + (SELECT MAX(last_added) FROM suite WHERE workspace = ?) WHERE id = ?",
        suite.workspace(),
        suite.id());
  }

  /** The cases that replay a conversation, in any suite. */
  List<TestCase> casesOf(String conversation) {
    return cases("conversation_id = ?", conversation);
  }

  Set<String> caseNames(Suite suite) {
    return db.sql("SELECT name FROM suite_case WHERE suite_id = ?")
        .param(suite.id())
        .query((row, n) -> row.getString(1))
        .set();
  }

  /** The size of the suite's cases as JSON. */
  long bytes(Suite suite) {
    return db.number(
        "SELECT COALESCE(SUM(OCTET_LENGTH(name) + OCTET_LENGTH(definition)), 0) FROM suite_case WHERE suite_id = ?",
        suite.id());
  }

  void insert(Suite suite) {
    db.update(
        "INSERT INTO suite (id, workspace, name, created_at) VALUES (?, ?, ?, ?)",
        suite.id(),
        suite.workspace(),
        suite.name(),
        suite.createdAt().toEpochMilli());
  }

  void rename(Suite suite, String name) {
    db.update("UPDATE suite SET name = ? WHERE id = ?", name, suite.id());
  }

  void remove(Suite suite) {
    db.update("DELETE FROM suite_case WHERE suite_id = ?", suite.id());
    db.update("DELETE FROM suite WHERE id = ?", suite.id());
    scrub.note();
  }

  /** Adds a case at the end, or replaces the one with its id. */
  void save(Suite suite, TestCase saved) {
    db.update(
        """
        INSERT INTO suite_case (id, suite_id, place, name, conversation_id, definition)
        VALUES (?, ?, (SELECT COALESCE(MAX(place), 0) + 1 FROM suite_case WHERE suite_id = ?), ?, ?, ?)
        ON CONFLICT (id) DO UPDATE
        SET name = excluded.name, conversation_id = excluded.conversation_id, definition = excluded.definition""",
        saved.id(),
        suite.id(),
        suite.id(),
        saved.name(),
        Strings.nullToEmpty(saved.definition().conversationId()),
        Json.OWN.writeValueAsString(saved.definition()));
  }

  void remove(TestCase removed) {
    db.update("DELETE FROM suite_case WHERE id = ?", removed.id());
    scrub.note();
  }

  @Override
  public String type() {
    return "test-case";
  }

  /** A case holds none of the conversation's words, so their expiry leaves it. */
  @Override
  public boolean delete(String conversation) {
    return false;
  }

  @Override
  public boolean erase(String conversation) {
    return db.update("DELETE FROM suite_case WHERE conversation_id = ?", conversation) > 0;
  }

  @Override
  public List<String> read(String conversation) {
    return casesOf(conversation).stream().map(Json.OWN::writeValueAsString).toList();
  }

  private List<TestCase> cases(String condition, Object... values) {
    return db.sql("SELECT * FROM suite_case WHERE " + condition)
        .params(values)
        .query(
            (row, n) ->
                new TestCase(
                    row.getString("id"),
                    row.getString("name"),
                    Json.OWN.readValue(row.getString("definition"), CaseDefinition.class)))
        .list();
  }

  private static Refusal noCase(String id) {
    return Refusal.notFound("No case of this suite has the id " + Refusal.quote(id));
  }

  private static Suite suite(ResultSet row) throws SQLException {
    return new Suite(
        row.getString("id"),
        row.getString("workspace"),
        row.getString("name"),
        row.getInt("cases"),
        Instant.ofEpochMilli(row.getLong("created_at")));
  }
}
