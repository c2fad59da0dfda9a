package dev.turnbook.infra.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.shared.failure.Failures;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class PostgresTest {
  @Test
  void keepsCommitsThroughAnAbruptStop() {
    Postgres server = Postgres.shared();
    JdbcClient sql = JdbcClient.create(new DriverManagerDataSource(server.newDatabaseUrl()));
    sql.sql("CREATE TABLE kept AS SELECT 7 AS n").update();
    server.stop();
    try {
      assertThatThrownBy(() -> sql.sql("SELECT 1").query(Integer.class).single())
          .matches(Failures::isOutage);
    } finally {
      server.start();
    }
    assertThat(sql.sql("SELECT n FROM kept").query(Integer.class).single()).isEqualTo(7);
  }
}
