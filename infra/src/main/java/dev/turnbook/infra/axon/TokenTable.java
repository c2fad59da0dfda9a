package dev.turnbook.infra.axon;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.axonframework.eventhandling.tokenstore.TokenStore;
import org.axonframework.eventhandling.tokenstore.jdbc.JdbcTokenStore;
import org.axonframework.eventhandling.tokenstore.jdbc.TokenSchema;
import org.axonframework.serialization.jackson3.Jackson3Serializer;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import tools.jackson.databind.jsontype.BasicPolymorphicTypeValidator;

/**
 * Axon's token store in the write database. A node keeps its id over a restart, so the claims that
 * it held when it was killed are its own again at once.
 */
final class TokenTable {
  private TokenTable() {}

  static TokenStore onPostgres(DataSource database, String nodeId) {
    return builder(database, nodeId).build();
  }

  static TokenStore onSqlite(DataSource database) {
    return new JdbcTokenStore(builder(database, "embedded")) {
      /** SQLite has no {@code FOR UPDATE}, and its one writer needs none. */
      @Override
      protected PreparedStatement selectForUpdate(
          Connection connection, String processor, int segment) throws SQLException {
        return select(connection, processor, segment, false);
      }

      /** No other node can take the claim, so an idle server need not write every second. */
      @Override
      public void extendClaim(String processor, int segment) {}
    };
  }

  private static JdbcTokenStore.Builder builder(DataSource database, String nodeId) {
    // The token of a replay names the classes of the tokens inside it.
    var axonTypes =
        BasicPolymorphicTypeValidator.builder().allowIfSubType("org.axonframework.").build();
    return JdbcTokenStore.builder()
        .connectionProvider(new TransactionAwareDataSourceProxy(database)::getConnection)
        .nodeId(nodeId)
        .serializer(
            Jackson3Serializer.builder()
                .jsonMapperBuilderCustomizer(json -> json.polymorphicTypeValidator(axonTypes))
                .build())
        .schema(
            TokenSchema.builder()
                .setTokenTable("processor_token")
                .setProcessorNameColumn("processor")
                .setTokenTypeColumn("token_type")
                .setTimestampColumn("claimed_at")
                .build());
  }
}
