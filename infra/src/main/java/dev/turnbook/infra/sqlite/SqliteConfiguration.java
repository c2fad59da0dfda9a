package dev.turnbook.infra.sqlite;

import dev.turnbook.infra.axon.SqlEventStore;
import dev.turnbook.infra.settings.DataFolder;
import dev.turnbook.query.model.ReadModel;
import dev.turnbook.query.model.Shares;
import dev.turnbook.query.sqlite.SqliteReadModel;
import dev.turnbook.shared.failure.OperatorError;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionOperations;
import org.springframework.transaction.support.TransactionTemplate;

/** The embedded engines: one file for the write side and one for the read model. */
@Configuration(proxyBeanMethods = false)
class SqliteConfiguration {
  @Bean
  SqliteFile writeDatabase(DataFolder folder) {
    return new SqliteFile(
        folder.file("turnbook.db"), SqliteFile.Durability.POWER_CUT, "classpath:db/write-side");
  }

  @Bean
  JdbcClient writeSql(SqliteFile writeDatabase) {
    return JdbcClient.create(writeDatabase);
  }

  @Bean
  TransactionOperations writeTransactions(SqliteFile writeDatabase) {
    return new TransactionTemplate(writeDatabase.transactions());
  }

  @Bean
  SqliteFile readFile(DataFolder folder) {
    return new SqliteFile(
        folder.file("read-model.db"), SqliteFile.Durability.CRASH, SqliteReadModel.MIGRATIONS);
  }

  @Bean
  ReadModel readModel(SqliteFile readFile, SqlEventStore eventLog, DataFolder folder) {
    ReadModel readModel = new SqliteReadModel(readFile, readFile.transactions());
    if (readModel.read(rows -> rows.progress(Shares.ALL)) > eventLog.head()) {
      throw new OperatorError(
          "%s holds more than the event log beside it. Delete it, and it is built again from the log."
              .formatted(folder.file("read-model.db")));
    }
    return readModel;
  }
}
