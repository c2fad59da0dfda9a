package dev.turnbook.infra.postgres;

import dev.turnbook.query.readmodel.Partitions;
import dev.turnbook.shared.failure.OperatorError;
import java.time.Duration;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The nodes on one database, by their heartbeats on its clock. While they disagree on who is alive,
 * a partition is worked on twice or waits; neither changes a result.
 */
public final class Nodes implements AutoCloseable {
  /** The read model of a node without MongoDB. */
  public static final String OWN_FILE = "";

  private static final Duration DEAD_AFTER = Duration.ofSeconds(5);
  private static final String NOW = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint";

  private final JdbcClient sql;
  private final Node self;

  /** Nodes with the same {@code readModel} divide its partitions. */
  public record Node(String id, String readModel) {}

  private Nodes(JdbcClient sql, Node self) {
    this.sql = sql;
    this.self = self;
  }

  /** Joins, or refuses where this node or another has its read model in a file of its own. */
  public static Nodes join(JdbcClient sql, Node self) throws InterruptedException {
    Nodes nodes = new Nodes(sql, self);
    sql.sql("DELETE FROM node WHERE seen_at < " + NOW + " - ?")
        .param(DEAD_AFTER.toMillis())
        .update();
    nodes.beat();
    if (nodes.hasRival()) {
      // The rival may have just died.
      Thread.sleep(DEAD_AFTER.toMillis());
      nodes.beat();
    }
    if (nodes.hasRival()) {
      nodes.close();
      throw new OperatorError(
          "Another node is running on this database, and several nodes need a shared read model. Set TURNBOOK_MONGODB_URI on all of them, or stop the other.");
    }
    return nodes;
  }

  public static List<Node> alive(JdbcClient sql) {
    return sql.sql("SELECT id, read_model FROM node WHERE seen_at >= " + NOW + " - ? ORDER BY id")
        .param(DEAD_AFTER.toMillis())
        .query((row, n) -> new Node(row.getString(1), row.getString(2)))
        .list();
  }

  public void beat() {
    sql.sql(
            "INSERT INTO node (id, read_model, seen_at) VALUES (?, ?, "
                + NOW
                + ") ON CONFLICT (id) DO UPDATE SET read_model = excluded.read_model, seen_at = excluded.seen_at")
        .params(self.id, self.readModel)
        .update();
  }

  /** The partitions that this node works on. */
  public Partitions partitions() {
    List<Node> peers =
        alive(sql).stream().filter(node -> node.readModel.equals(self.readModel)).toList();
    return peers.contains(self)
        ? Partitions.ofNode(peers.indexOf(self), peers.size())
        : Partitions.ALL;
  }

  /** Hands this node's partitions on at once. */
  @Override
  public void close() {
    sql.sql("DELETE FROM node WHERE id = ?").param(self.id).update();
  }

  private boolean hasRival() {
    return alive(sql).stream()
        .anyMatch(
            node ->
                !node.id.equals(self.id)
                    && (node.readModel.equals(OWN_FILE) || self.readModel.equals(OWN_FILE)));
  }
}
