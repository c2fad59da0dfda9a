package dev.turnbook.command.privacy.masking;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.command.settings.SettingSource;
import dev.turnbook.command.settings.SettingsRecorder;
import dev.turnbook.shared.event.SettingSubject;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.json.Json;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Stores each workspace's masking rules. They are read for every request, so all nodes follow a
 * change at once.
 */
@Component
public class Masking implements SettingSource {
  private final JdbcClient sql;
  private final SettingsRecorder recorder;
  private final MaskingKey key;
  private final Map<String, Compiled> byWorkspace = new ConcurrentHashMap<>();

  private record Compiled(String json, SensitiveTextFinder finder) {}

  private record Description(
      List<SensitiveKind> detect, List<String> phoneRegions, List<HashedPattern> patterns) {}

  /** A regular expression may spell out the very name or secret that it masks. */
  private record HashedPattern(String name, String regexHash) {}

  Masking(JdbcClient sql, SettingsRecorder recorder, MaskingKey key) {
    this.sql = sql;
    this.recorder = recorder;
    this.key = key;
  }

  /** A masker for one request, or none when the workspace masks nothing. */
  public Optional<Masker> of(String workspace) {
    return stored(workspace).map(json -> masker(workspace, finder(workspace, json)));
  }

  /** Masks texts by the workspace's rules, if it has any. */
  public UnaryOperator<String> ofTexts(String workspace) {
    return of(workspace).<UnaryOperator<String>>map(masker -> masker::text).orElse(text -> text);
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
  void set(Caller caller, MaskingRules rules) {
    String workspace = caller.workspace();
    String json = new String(Json.OWN.writeValueAsBytes(rules), UTF_8);
    byWorkspace.put(workspace, new Compiled(json, new SensitiveTextFinder(rules)));
    recorder.change(
        caller,
        this,
        () -> {
          if (rules.masksNothing()) {
            return sql.sql("DELETE FROM masking WHERE workspace = ?").param(workspace).update();
          }
          return sql.sql(
                  "INSERT INTO masking (workspace, rules) VALUES (?, ?) ON CONFLICT (workspace) DO UPDATE SET rules = excluded.rules")
              .params(workspace, json)
              .update();
        });
  }

  @Override
  public SettingSubject subject() {
    return SettingSubject.MASKING;
  }

  @Override
  public Map<String, ? extends Record> describeSettings(String workspace) {
    MaskingRules rules = rules(workspace);
    List<HashedPattern> patterns =
        rules.patterns().stream()
            .map(
                each ->
                    new HashedPattern(
                        each.name(),
                        HexFormat.of().formatHex(key.hash().of(workspace, each.regex()), 0, 8)))
            .toList();
    return rules.masksNothing()
        ? Map.of()
        : Map.of("rules", new Description(rules.detect(), rules.phoneRegions(), patterns));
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
