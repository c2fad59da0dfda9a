package dev.turnbook.infra.keys;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.shared.failure.Refusal;
import java.time.Clock;
import java.time.Instant;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionOperations;

@Component
class Workspaces {
  /** The id and the name of the workspace that the server's admin key acts in. */
  static final String DEFAULT = "default";

  private final JdbcClient sql;
  private final TransactionOperations transactions;
  private final KeyStore keys;
  private final Clock clock;

  record Workspace(String id, String name, Instant createdAt) {}

  /** {@code key} is its first admin key. */
  record NewWorkspace(String id, String name, String key) {}

  Workspaces(JdbcClient sql, TransactionOperations transactions, KeyStore keys, Clock clock) {
    this.sql = sql;
    this.transactions = transactions;
    this.keys = keys;
    this.clock = clock;
    transactions.executeWithoutResult(status -> insert(DEFAULT, new Name(DEFAULT)));
  }

  NewWorkspace create(Name name) {
    String id = UUID.randomUUID().toString();
    return requireNonNull(
        transactions.execute(
            status -> {
              if (!insert(id, name)) {
                throw new Refusal(
                    Refusal.Reason.CONFLICT,
                    "name %s is taken by another workspace".formatted(Refusal.quote(name.text())));
              }
              return new NewWorkspace(id, name.text(), keys.createFirst(id).key());
            }));
  }

  /** Oldest first. */
  Page<Workspace> list(Paging paging) {
    TimeCursor after = paging.after().map(TimeCursor::parse).orElse(TimeCursor.FIRST);
    return paging.page(
        sql.sql(
                "SELECT id, name, created_at FROM workspace WHERE (created_at, id) > (?, ?) ORDER BY created_at, id LIMIT ?")
            .params(after.millis(), after.id(), paging.rowsToFetch())
            .query(
                (row, n) ->
                    new Workspace(
                        row.getString(1), row.getString(2), Instant.ofEpochMilli(row.getLong(3))))
            .list(),
        workspace -> TimeCursor.of(workspace.createdAt, workspace.id));
  }

  void require(String id) {
    if (sql.sql("SELECT 1 FROM workspace WHERE id = ?").param(id).query().listOfRows().isEmpty()) {
      throw Refusal.notFound("No workspace has the id " + Refusal.quote(id));
    }
  }

  private boolean insert(String id, Name name) {
    return sql.sql(
                "INSERT INTO workspace (id, name, folded_name, created_at) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING")
            .params(id, name.text(), name.folded(), clock.millis())
            .update()
        == 1;
  }
}
