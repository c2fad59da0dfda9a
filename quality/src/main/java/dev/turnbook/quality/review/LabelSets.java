package dev.turnbook.quality.review;

import com.google.common.collect.Maps;
import dev.turnbook.command.settings.SettingSource;
import dev.turnbook.command.settings.SettingsRecorder;
import dev.turnbook.shared.event.SettingSubject;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.json.Json;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores each workspace's label sets. They are read for every request, so all nodes agree. */
@Component
public record LabelSets(JdbcClient sql, SettingsRecorder recorder) implements SettingSource {
  private static final int MAX_SETS = 10;

  /**
   * The sets that reviewers are offered, in order.
   *
   * @param builtIn whether the workspace has none of its own
   */
  public record InForce(List<LabelSet> sets, boolean builtIn) {}

  public InForce of(String workspace) {
    List<LabelSet> own = own(workspace);
    return own.isEmpty() ? new InForce(List.of(LabelSet.DEFAULT), true) : new InForce(own, false);
  }

  /** Replaces the sets in force by what the change makes of them. None brings back the default. */
  public InForce change(Caller caller, UnaryOperator<List<LabelSet>> change) {
    String workspace = caller.workspace();
    return recorder.change(
        caller,
        this,
        () -> {
          InForce before = of(workspace);
          List<LabelSet> sets = change.apply(before.sets());
          if (sets.equals(before.sets())) {
            return before;
          }
          if (sets.size() > MAX_SETS) {
            throw Refusal.invalid("A workspace can have at most %d label sets".formatted(MAX_SETS));
          }
          LabelSet.requireDistinct(
              "A workspace cannot have the set", sets.stream().map(LabelSet::name));
          sql.sql(
                  "INSERT INTO label_sets (workspace, sets) VALUES (?, ?) ON CONFLICT (workspace) DO UPDATE SET sets = excluded.sets")
              .params(workspace, Json.OWN.writeValueAsString(sets))
              .update();
          return of(workspace);
        });
  }

  @Override
  public SettingSubject subject() {
    return SettingSubject.LABELS;
  }

  @Override
  public Map<String, LabelSet> describeSettings(String workspace) {
    return Maps.uniqueIndex(own(workspace), LabelSet::name);
  }

  private List<LabelSet> own(String workspace) {
    return sql.sql("SELECT sets FROM label_sets WHERE workspace = ?")
        .param(workspace)
        .query((row, n) -> List.of(Json.OWN.readValue(row.getString(1), LabelSet[].class)))
        .optional()
        .orElse(List.of());
  }
}
