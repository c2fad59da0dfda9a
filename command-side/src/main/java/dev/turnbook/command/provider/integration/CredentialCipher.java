package dev.turnbook.command.provider.integration;

import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.SecretCipher;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Encrypts credentials, bound to their integration and to the address that they are sent to. */
public final class CredentialCipher {
  private final SecretCipher cipher;

  private record SealedRow(String id, String owner, String credentials) {}

  public CredentialCipher(byte[] key) {
    cipher = new SecretCipher(key);
  }

  static String owner(String integrationId, @Nullable String baseUrl) {
    return integrationId + ' ' + baseUrl;
  }

  String seal(String owner, Credentials credentials) {
    return cipher.seal(owner, Json.OWN.writeValueAsBytes(credentials));
  }

  Credentials open(String owner, String sealed) {
    return Json.OWN.readValue(cipher.open(owner, sealed), Credentials.class);
  }

  /** Moves all stored credentials from this cipher to the next, in the caller's transaction. */
  public void resealAll(JdbcClient sql, CredentialCipher next) {
    List<SealedRow> rows =
        sql.sql("SELECT id, base_url, credentials FROM integration")
            .query(
                (row, n) ->
                    new SealedRow(
                        row.getString(1),
                        owner(row.getString(1), row.getString(2)),
                        row.getString(3)))
            .list();
    for (SealedRow row : rows) {
      sql.sql("UPDATE integration SET credentials = ? WHERE id = ?")
          .params(next.cipher.seal(row.owner, cipher.open(row.owner, row.credentials)), row.id)
          .update();
    }
  }
}
