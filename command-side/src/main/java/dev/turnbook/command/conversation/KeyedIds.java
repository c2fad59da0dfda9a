package dev.turnbook.command.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionOperations;

/**
 * Makes conversation ids. Each is a keyed hash of the sender's id, so it reveals nothing of that
 * id. The key is made once for each database.
 */
@Component
public class KeyedIds {
  private final HashFunction hmac;

  KeyedIds(JdbcClient sql, TransactionOperations transactions) {
    byte[] fresh = new byte[32];
    new SecureRandom().nextBytes(fresh);
    transactions.executeWithoutResult(
        status ->
            sql.sql("INSERT INTO setting (name, value) VALUES ('id-key', ?) ON CONFLICT DO NOTHING")
                .param(fresh)
                .update());
    byte[] key =
        sql.sql("SELECT value FROM setting WHERE name = 'id-key'")
            .query((row, n) -> row.getBytes(1))
            .single();
    hmac = Hashing.hmacSha256(key);
  }

  /** 128 bits, as hex. */
  public String of(String workspace, ChatName name) {
    String text = workspace + '\0' + name.kind() + '\0' + name.value();
    return HexFormat.of().formatHex(hmac.hashString(text, UTF_8).asBytes(), 0, 16);
  }
}
