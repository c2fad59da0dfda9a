package dev.turnbook.command.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionOperations;

/** Turns senders' ids into ids that say nothing about them, with a key made once per database. */
@Component
public class KeyedIds {
  private static final String ALGORITHM = "HmacSHA256";

  private final Mac mac;

  KeyedIds(JdbcClient sql, TransactionOperations transactions) throws GeneralSecurityException {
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
    mac = Mac.getInstance(ALGORITHM);
    mac.init(new SecretKeySpec(key, ALGORITHM));
  }

  /** 128 bits, as hex. */
  public synchronized String of(String workspace, ChatName name) {
    byte[] hash =
        mac.doFinal((workspace + '\0' + name.kind() + '\0' + name.value()).getBytes(UTF_8));
    return HexFormat.of().formatHex(hash, 0, 16);
  }
}
