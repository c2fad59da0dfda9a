package dev.turnbook.infra.engines;

import dev.turnbook.application.access.keys.KeyPurposes;
import dev.turnbook.application.access.keys.SecretKey;
import dev.turnbook.application.database.Database;
import dev.turnbook.application.database.SqlDatabase;
import dev.turnbook.application.database.StoredSettings;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.command.privacy.masking.MaskingKey;
import dev.turnbook.command.storage.locks.WriteLocks;
import dev.turnbook.infra.postgres.PostgresDatabase;
import dev.turnbook.infra.sqlite.SqliteFile;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.payload.KeyedHash;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;
import org.springframework.context.annotation.Primary;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionOperations;
import org.springframework.transaction.support.TransactionTemplate;

/** The write database: PostgreSQL, or else a file. */
@Configuration(proxyBeanMethods = false)
class WriteSideConfiguration {
  @Bean
  @Primary
  SqlDatabase writeDatabase(Settings settings, DataFolder folder) {
    String url = settings.engines().databaseUrl();
    StartupChecks.checkFolder(folder, url != null);
    SqlDatabase database = url == null ? SqliteFile.writeSide(folder) : new PostgresDatabase(url);
    try {
      StartupChecks.checkDatabase(database, settings.engines());
    } catch (OperatorError e) {
      database.close();
      throw e;
    }
    return database;
  }

  @Bean
  StoredSettings storedSettings(SqlDatabase writeDatabase) {
    return new StoredSettings(writeDatabase);
  }

  @Bean
  SecretKey secretKey(Settings settings, DataFolder folder, StoredSettings stored) {
    return SecretKey.of(settings, folder, stored);
  }

  @Bean
  MaskingKey maskingKey(SecretKey secretKey) {
    return new MaskingKey(new KeyedHash(secretKey.derive(KeyPurposes.MASKING)));
  }

  @Bean
  @DependsOn("secretKey")
  JdbcClient writeSql(SqlDatabase writeDatabase) {
    return JdbcClient.create(writeDatabase);
  }

  @Bean
  @DependsOn("secretKey")
  Database database(SqlDatabase writeDatabase) {
    return new Database(writeDatabase);
  }

  @Bean
  TransactionOperations writeTransactions(SqlDatabase writeDatabase) {
    return new TransactionTemplate(writeDatabase.transactions());
  }

  @Bean
  WriteLocks writeLocks(SqlDatabase writeDatabase) {
    return writeDatabase.locks();
  }
}
