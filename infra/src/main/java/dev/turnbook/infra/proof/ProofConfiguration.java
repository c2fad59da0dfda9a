package dev.turnbook.infra.proof;

import dev.turnbook.infra.background.BackgroundLoop;
import dev.turnbook.infra.keys.SecretKey;
import dev.turnbook.query.log.EventLog;
import dev.turnbook.query.model.ReadModel;
import java.time.Clock;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionOperations;

@Configuration(proxyBeanMethods = false)
class ProofConfiguration {
  @Bean
  SigningKey signingKey(SecretKey secretKey) {
    return new SigningKey(secretKey.derive("signing"));
  }

  @Bean
  Records records(JdbcClient sql, EventLog log, ReadModel readModel) {
    return new Records(sql, log, readModel);
  }

  @Bean
  StoredCheckpoints storedCheckpoints(JdbcClient sql) {
    return new StoredCheckpoints(sql);
  }

  @Bean
  Notary notary(
      Records records,
      StoredCheckpoints stored,
      SigningKey key,
      TransactionOperations transactions,
      Clock clock) {
    return new Notary(records, stored, key, transactions, clock);
  }

  @Bean
  BackgroundLoop checkpointing(Notary notary) {
    return BackgroundLoop.everySecond("checkpointing", notary::signIfDue);
  }
}
