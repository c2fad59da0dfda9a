package dev.turnbook.infra.axon;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.axonframework.common.transaction.NoTransactionManager;
import org.axonframework.eventsourcing.eventstore.jdbc.EventSchema;
import org.axonframework.eventsourcing.eventstore.jdbc.JdbcEventStorageEngine;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;

/** Axon's JDBC engine on the {@code event} table. It joins the caller's transaction. */
final class SqlEventStorage extends JdbcEventStorageEngine {
  private static final EventSchema SCHEMA =
      EventSchema.builder()
          .eventTable("event")
          .globalIndexColumn("position")
          .aggregateIdentifierColumn("conversation_id")
          .sequenceNumberColumn("sequence")
          .typeColumn("aggregate_type")
          .eventIdentifierColumn("event_id")
          .timestampColumn("stored_at")
          .payloadTypeColumn("type")
          .payloadRevisionColumn("revision")
          .payloadColumn("json")
          .metaDataColumn("metadata")
          .build();

  SqlEventStorage(DataSource database, EventSerializer serializer) {
    super(
        builder()
            .connectionProvider(new TransactionAwareDataSourceProxy(database)::getConnection)
            .transactionManager(NoTransactionManager.instance())
            .schema(SCHEMA)
            .eventSerializer(serializer)
            .snapshotSerializer(serializer)
            .batchSize(512)
            // Events commit in the order of their positions, so no gap is ever filled later.
            .maxGapOffset(1)
            .extendedGapCheckEnabled(false));
  }

  @Override
  protected PreparedStatement readEventDataWithoutGaps(
      Connection connection, long after, int batchSize) throws SQLException {
    PreparedStatement statement =
        connection.prepareStatement(
            "SELECT "
                + SCHEMA.trackedEventFields()
                + " FROM event WHERE position > ? ORDER BY position LIMIT ?");
    statement.setLong(1, after);
    statement.setInt(2, batchSize);
    return statement;
  }
}
