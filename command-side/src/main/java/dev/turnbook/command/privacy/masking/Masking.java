package dev.turnbook.command.privacy.masking;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionOperations;

/**
 * Stores each workspace's masking rules. They are read for every request, so all nodes follow a
 * change at once.
 */
@Component
public class Masking {
  private final JdbcClient sql;
  private final TransactionOperations transactions;
  private final MaskingKey key;
  private final Map<String, Compiled> byWorkspace = new ConcurrentHashMap<>();

  private record Compiled(String json, SensitiveTextFinder finder) {}

  Masking(JdbcClient sql, TransactionOperations transactions, MaskingKey key) {
    this.sql = sql;
    this.transactions = transactions;
    this.key = key;
  }

  /** A masker for one request, or none when the workspace masks nothing. */
  public Optional<Masker> of(String workspace) {
    return stored(workspace).map(json -> masker(workspace, finder(workspace, json)));
  }

  /**
   * The forms in which a value may have been stored, since rules change: unmasked, under the
   * current rules, or under the built-in kinds, each alone and all together.
   */
  public Set<String> forms(String workspace, String value) {
    MaskingRules now = rules(workspace);
    Stream<MaskingRules> builtIn =
        Stream.concat(
                Stream.of(List.of(SensitiveKind.values())),
                Stream.of(SensitiveKind.values()).map(List::of))
            .map(kinds -> new MaskingRules(kinds, now.phoneRegions(), List.of()));
    return Stream.concat(Stream.of(MaskingRules.OFF, now), builtIn)
        .map(rules -> masker(workspace, new SensitiveTextFinder(rules)).text(value))
        .collect(Collectors.toSet());
  }

  MaskingRules rules(String workspace) {
    return stored(workspace)
        .map(json -> Json.OWN.readValue(json, MaskingRules.class))
        .orElse(MaskingRules.OFF);
  }

  /** Refuses rules that do not compile. */
  void set(String workspace, MaskingRules rules) {
    String json = new String(Json.OWN.writeValueAsBytes(rules), UTF_8);
    byWorkspace.put(workspace, new Compiled(json, new SensitiveTextFinder(rules)));
    transactions.executeWithoutResult(
        status -> {
          if (rules.masksNothing()) {
            sql.sql("DELETE FROM masking WHERE workspace = ?").param(workspace).update();
          } else {
            sql.sql(
                    "INSERT INTO masking (workspace, rules) VALUES (?, ?) ON CONFLICT (workspace) DO UPDATE SET rules = excluded.rules")
                .params(workspace, json)
                .update();
          }
        });
  }

  private Optional<String> stored(String workspace) {
    return sql.sql("SELECT rules FROM masking WHERE workspace = ?")
        .param(workspace)
        .query((row, n) -> row.getString(1))
        .optional();
  }

  private SensitiveTextFinder finder(String workspace, String json) {
    Compiled compiled = byWorkspace.get(workspace);
    if (compiled == null || !compiled.json.equals(json)) {
      compiled =
          new Compiled(json, new SensitiveTextFinder(Json.OWN.readValue(json, MaskingRules.class)));
      byWorkspace.put(workspace, compiled);
    }
    return compiled.finder;
  }

  private Masker masker(String workspace, SensitiveTextFinder finder) {
    return new Masker(new TextMasker(finder, text -> key.hash().of(workspace, text)));
  }
}
