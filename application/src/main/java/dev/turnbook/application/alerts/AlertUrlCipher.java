package dev.turnbook.application.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.application.access.keys.KeyPurposes;
import dev.turnbook.application.access.keys.SecretKey;
import dev.turnbook.shared.payload.SecretCipher;
import java.net.URI;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Encrypts the URLs of rules, each bound to its rule. */
@Component
public final class AlertUrlCipher {
  private final SecretCipher cipher;

  public AlertUrlCipher(SecretKey key) {
    cipher = new SecretCipher(key.derive(KeyPurposes.ALERT_URLS));
  }

  String seal(String ruleId, URI url) {
    return cipher.seal(ruleId, url.toASCIIString().getBytes(UTF_8));
  }

  String open(AlertRule rule) {
    return new String(cipher.open(rule.id(), rule.sealedUrl()), UTF_8);
  }

  /** Moves all stored URLs from this cipher to the next, in the caller's transaction. */
  public void resealAll(JdbcClient sql, AlertUrlCipher next) {
    sql.sql("SELECT id, sealed_url FROM alert_rule")
        .query((row, n) -> Map.entry(row.getString(1), row.getString(2)))
        .list()
        .forEach(
            rule -> {
              String id = rule.getKey();
              sql.sql("UPDATE alert_rule SET sealed_url = ? WHERE id = ?")
                  .params(next.cipher.seal(id, cipher.open(id, rule.getValue())), id)
                  .update();
            });
  }
}
