package dev.turnbook.query.readmodel.mongo;

import com.mongodb.client.MongoDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.bson.Document;

/**
 * MongoDB keeps a dead node's transaction open for a minute or more, and with it the rows that it
 * wrote. Ending one that is still wanted only makes its node run it again.
 */
final class AbandonedTransactions {
  private static final Duration IDLE = Duration.ofSeconds(4);

  private AbandonedTransactions() {}

  /**
   * Ends Turnbook's transactions that have been idle for long. Where the server does not allow
   * that, it ends them itself in time.
   */
  static void end(MongoConnection connection) {
    MongoDatabase admin = connection.admin();
    List<Document> sessions =
        admin
            .aggregate(
                List.of(
                    new Document("$currentOp", new Document("idleSessions", true)),
                    new Document(
                        "$match",
                        new Document("active", false)
                            .append("appName", connection.applicationName())
                            .append("transaction", new Document("$exists", true)))))
            .into(new ArrayList<>())
            .stream()
            .filter(AbandonedTransactions::isAbandoned)
            .map(session -> new Document("id", session.get("lsid", Document.class).get("id")))
            .toList();
    // An empty list would mean all sessions.
    if (!sessions.isEmpty()) {
      admin.runCommand(new Document("killSessions", sessions));
    }
  }

  private static boolean isAbandoned(Document session) {
    return session
            .get("transaction", Document.class)
            .get("timeInactiveMicros", Number.class)
            .longValue()
        > TimeUnit.MILLISECONDS.toMicros(IDLE.toMillis());
  }
}
