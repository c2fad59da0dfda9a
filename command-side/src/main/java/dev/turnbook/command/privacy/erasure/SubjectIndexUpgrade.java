package dev.turnbook.command.privacy.erasure;

import dev.turnbook.command.ingest.merge.TraceKey;
import dev.turnbook.command.ingest.merge.TraceUsers;
import dev.turnbook.command.privacy.subject.SubjectIndex;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.command.storage.payload.PayloadReader;
import dev.turnbook.shared.failure.Failures;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Upgrades the {@link SubjectIndex} of format 1, which forgot the user ids of a restated trace and
 * hashed numbers as they were spelled. The schema migration lists the payloads to index again.
 */
@Component
public record SubjectIndexUpgrade(
    JdbcClient sql,
    LogWriteQueue writeQueue,
    PayloadReader payloads,
    SubjectIndex subjects,
    TraceUsers users) {
  private static final Logger log = LoggerFactory.getLogger(SubjectIndexUpgrade.class);
  private static final int PAYLOADS_PER_COMMIT = 500;

  /** A payload to index again. It holds spans if it has a trace id, and otherwise metadata. */
  private record Payload(
      long id, String workspace, String conversation, @Nullable String traceId) {}

  /** Call it before anything is erased or expires. After a crash it resumes where it stopped. */
  public void update() {
    if (next().isEmpty()) {
      return;
    }
    log.info("Indexing the user ids and metadata that the last release stored, for erasure");
    while (writeQueue.writeAlone(this::updateNext)) {
      // Each batch is its own transaction, so that other nodes can write in between.
    }
  }

  private boolean updateNext() {
    List<Payload> some = next();
    for (Payload payload : some) {
      Failures.attempt(() -> index(payload))
          .ifPresent(cause -> log.error("Payload {} cannot be indexed: {}", payload.id, cause));
      sql.sql("DELETE FROM outdated_subject WHERE payload_id = ?").param(payload.id).update();
    }
    return !some.isEmpty();
  }

  private void index(Payload payload) {
    if (payload.traceId == null) {
      subjects.addOfMetadata(payload.workspace, payload.conversation, payloads.read(payload.id));
    } else {
      users.reindex(new TraceKey(payload.workspace, payload.traceId), List.of());
    }
  }

  private List<Payload> next() {
    return sql.sql(
            "SELECT id, workspace, conversation_id, trace_id FROM outdated_subject JOIN payload ON id = payload_id ORDER BY payload_id LIMIT ?")
        .param(PAYLOADS_PER_COMMIT)
        .query(
            (row, n) ->
                new Payload(row.getLong(1), row.getString(2), row.getString(3), row.getString(4)))
        .list();
  }
}
