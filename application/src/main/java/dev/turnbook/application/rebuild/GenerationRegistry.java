package dev.turnbook.application.rebuild;

import dev.turnbook.query.projection.GenerationDifference;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.SqlParameterValue;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The live generation, at most one other, and how the two differ. Call its writes in a transaction.
 */
@Component
public record GenerationRegistry(JdbcClient sql) {
  /** In place of a held span's id, when none is left to consider. */
  static final long HELD_DONE = Long.MAX_VALUE;

  /** A chat that the two generations show differently. */
  public record Change(String id, String workspace, List<GenerationDifference> differences) {}

  public String liveId() {
    return sql.sql("SELECT id FROM generation WHERE state = 'LIVE'").query(String.class).single();
  }

  /** Newest first. */
  List<Generation> all() {
    return sql.sql(
            "SELECT id, state, started_at, target, compared_through, failure FROM generation ORDER BY started_at DESC, id")
        .query(
            (row, n) ->
                new Generation(
                    row.getString(1),
                    Generation.State.valueOf(row.getString(2)),
                    Instant.ofEpochMilli(row.getLong(3)),
                    row.getLong(4),
                    row.getString(5),
                    row.getString(6)))
        .list();
  }

  Optional<Generation> other() {
    return all().stream()
        .filter(generation -> generation.state() != Generation.State.LIVE)
        .findFirst();
  }

  Optional<Generation> running() {
    return other().filter(generation -> generation.state() == Generation.State.RUNNING);
  }

  /** It takes the place of any other that is not live. */
  void add(String id, Instant at, long target) {
    dropOther();

    sql.sql(
            "INSERT INTO generation (id, state, started_at, target, compared_through, held_through) VALUES (?, 'RUNNING', ?, ?, '', ?)")
        .params(id, at.toEpochMilli(), target, HELD_DONE)
        .update();
  }

  void dropOther() {
    sql.sql("DELETE FROM generation WHERE state <> 'LIVE'").update();
    sql.sql("DELETE FROM generation_change WHERE announced").update();
  }

  /**
   * Does nothing unless the comparison stands where it stood, as another node may have moved it.
   */
  void saveComparison(Generation running, String through, List<Change> changes) {
    if (sql.sql("UPDATE generation SET compared_through = ? WHERE id = ? AND compared_through = ?")
            .params(through, running.id(), running.comparedThrough())
            .update()
        == 1) {
      changes.forEach(
          change ->
              sql.sql(
                      "INSERT INTO generation_change (conversation_id, workspace, differences, announced) VALUES (?, ?, ?, TRUE)")
                  .params(
                      change.id,
                      change.workspace,
                      change.differences.stream()
                          .map(GenerationDifference::name)
                          .collect(Collectors.joining(" ")))
                  .update());
    }
  }

  void finish(String id, @Nullable String failure) {
    sql.sql("UPDATE generation SET state = ?, failure = ? WHERE id = ? AND state = 'RUNNING'")
        .params(
            failure == null ? "READY" : "FAILED", new SqlParameterValue(Types.VARCHAR, failure), id)
        .update();
  }

  /** The two trade places, and their differences are to be announced. */
  void makeLive(String id, Instant at) {
    sql.sql(
            "UPDATE generation SET state = CASE WHEN id = ? THEN 'LIVE' ELSE 'READY' END, held_through = 0, switched_at = ?")
        .params(id, at.toEpochMilli())
        .update();
    sql.sql("UPDATE generation_change SET announced = FALSE").update();
  }

  /** After a generation was projected anew, what was found to differ no longer holds. */
  void compareAgain(long target) {
    sql.sql("DELETE FROM generation_change").update();
    sql.sql(
            "UPDATE generation SET state = 'RUNNING', target = ?, compared_through = '' WHERE state IN ('RUNNING', 'READY')")
        .param(target)
        .update();
  }

  void announceEveryTracedChat() {
    sql.sql(
            "INSERT INTO reprojected_chat (conversation_id, workspace) SELECT id, workspace FROM chat WHERE EXISTS (SELECT 1 FROM payload WHERE conversation_id = chat.id AND trace_id IS NOT NULL) ON CONFLICT DO NOTHING")
        .update();
    saveHeldThrough(0);
  }

  long changeCount() {
    return sql.sql("SELECT COUNT(*) FROM generation_change").query(Long.class).single();
  }

  List<Change> changes(String afterId, int limit) {
    return changesWhere("conversation_id > ? ORDER BY conversation_id LIMIT ?", afterId, limit);
  }

  List<Change> unannounced(int limit) {
    List<Change> reprojected =
        sql.sql(
                "SELECT conversation_id, workspace FROM reprojected_chat ORDER BY conversation_id LIMIT ?")
            .param(limit)
            .query(
                (row, n) ->
                    new Change(
                        row.getString(1), row.getString(2), List.of(GenerationDifference.WORDS)))
            .list();
    return reprojected.isEmpty()
        ? changesWhere("NOT announced ORDER BY conversation_id LIMIT ?", limit)
        : reprojected;
  }

  boolean hasUnannouncedDifferences() {
    return !changesWhere("NOT announced LIMIT 1").isEmpty();
  }

  void announced(Change change) {
    sql.sql("DELETE FROM reprojected_chat WHERE conversation_id = ?").param(change.id).update();
    sql.sql("UPDATE generation_change SET announced = TRUE WHERE conversation_id = ?")
        .param(change.id)
        .update();
  }

  long heldThrough() {
    return sql.sql("SELECT held_through FROM generation WHERE state = 'LIVE'")
        .query(Long.class)
        .single();
  }

  void saveHeldThrough(long id) {
    sql.sql("UPDATE generation SET held_through = ?").param(id).update();
  }

  Instant switchedAt() {
    return Instant.ofEpochMilli(
        sql.sql("SELECT COALESCE(MAX(switched_at), 0) FROM generation").query(Long.class).single());
  }

  boolean isAnnouncing() {
    return heldThrough() != HELD_DONE;
  }

  private List<Change> changesWhere(String condition, Object... values) {
    return sql.sql(
            "SELECT conversation_id, workspace, differences FROM generation_change WHERE "
                + condition)
        .params(values)
        .query(
            (row, n) ->
                new Change(
                    row.getString(1),
                    row.getString(2),
                    Stream.of(row.getString(3).split(" ", -1))
                        .map(GenerationDifference::valueOf)
                        .toList()))
        .list();
  }
}
