package dev.turnbook.quality.issues;

import static java.util.Objects.requireNonNull;

import dev.turnbook.application.database.Database;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.command.storage.payload.DerivedContent;
import dev.turnbook.command.storage.payload.PendingScrub;
import dev.turnbook.shared.json.Json;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/**
 * Keeps each issue's latest analysis. Its row is made before the conversations are read, so an
 * erasure during the call deletes the row, and the answer then has nowhere to go.
 */
@Component
public record AnalysisStore(
    Database db, LogWriteQueue writeQueue, PendingScrub pendingScrub, Clock clock)
    implements DerivedContent {
  /** After this, a row without an analysis is one that a crash left behind. */
  private static final Duration LONGEST_CALL = Duration.ofMinutes(10);

  /** Returns the id of a new row. It waits for any erasure or expiry that is under way. */
  public String open(String workspace, String issue, List<String> conversations) {
    String id = UUID.randomUUID().toString();
    return writeQueue.write(
        () -> {
          db.update(
              "INSERT INTO issue_analysis (id, workspace, issue, opened_at) VALUES (?, ?, ?, ?)",
              id,
              workspace,
              issue,
              clock.millis());
          conversations.forEach(
              conversation ->
                  db.update(
                      "INSERT INTO issue_analysis_source (analysis_id, conversation_id) VALUES (?, ?)",
                      id,
                      conversation));
          return id;
        });
  }

  /** Puts it in the place of the issue's earlier one. False if the row was deleted meanwhile. */
  public boolean fill(String id, String workspace, String issue, Analysis analysis) {
    return writeQueue.write(
        () -> {
          if (db.update(
                  "UPDATE issue_analysis SET analysis = ? WHERE id = ?",
                  Json.OWN.writeValueAsString(analysis),
                  id)
              == 0) {
            return false;
          }
          List<String> replaced =
              strings(
                  """
                  SELECT id FROM issue_analysis
                  WHERE workspace = ? AND issue = ? AND id <> ? AND (analysis IS NOT NULL OR opened_at < ?)""",
                  workspace,
                  issue,
                  id,
                  clock.millis() - LONGEST_CALL.toMillis());
          replaced.forEach(this::discard);
          if (!replaced.isEmpty()) {
            pendingScrub.note();
          }
          return true;
        });
  }

  public void discard(String id) {
    db.inTransaction(
        () -> {
          db.update("DELETE FROM issue_analysis WHERE id = ?", id);
          db.update("DELETE FROM issue_analysis_source WHERE analysis_id = ?", id);
        });
  }

  Optional<Analysis> of(String workspace, String issue) {
    return strings(
            "SELECT analysis FROM issue_analysis WHERE workspace = ? AND issue = ? AND analysis IS NOT NULL",
            workspace,
            issue)
        .stream()
        .findFirst()
        .map(json -> Json.OWN.readValue(json, Analysis.class));
  }

  @Override
  public String type() {
    return "issue-analysis";
  }

  @Override
  public boolean delete(String conversation) {
    List<String> ids =
        strings(
            "SELECT analysis_id FROM issue_analysis_source WHERE conversation_id = ?",
            conversation);
    ids.forEach(this::discard);
    return !ids.isEmpty();
  }

  @Override
  public List<String> read(String conversation) {
    return strings(
            """
            SELECT analysis FROM issue_analysis_source JOIN issue_analysis ON id = analysis_id
            WHERE conversation_id = ? AND analysis IS NOT NULL""",
            conversation)
        .stream()
        .map(
            json ->
                Json.OWN.writeValueAsString(
                    Json.OWN.readValue(json, Analysis.class).onlyOf(conversation)))
        .toList();
  }

  private List<String> strings(String query, Object... values) {
    return db.sql(query)
        .params(values)
        .query((row, number) -> requireNonNull(row.getString(1)))
        .list();
  }
}
