package dev.turnbook.quality.suites;

import dev.turnbook.application.database.Database;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.command.settings.SettingSource;
import dev.turnbook.command.settings.SettingsRecorder;
import dev.turnbook.quality.models.ModelChoice;
import dev.turnbook.quality.models.Models;
import dev.turnbook.quality.models.TokenBudgets;
import dev.turnbook.shared.event.SettingSubject;
import dev.turnbook.shared.identity.Caller;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Keeps the model that plays each workspace's personas. Without one, no persona is played. */
@Component
public record PersonaModels(
    Database db, SettingsRecorder recorder, Models models, TokenBudgets budgets)
    implements SettingSource {
  public record Chosen(String integration, String model, int dailyTokens) {
    public static Chosen read(byte[] json) {
      JsonBody body = JsonBody.parse(json, "integration", "model", "dailyTokens");
      ModelChoice choice = ModelChoice.read(body);
      return new Chosen(
          choice.integration(), choice.model(), body.integer("dailyTokens", 10_000, 1_000_000_000));
    }
  }

  /** The owner of the workspace's {@link TokenBudgets budget} for personas. */
  public static String budgetOf(String workspace) {
    return "personas-" + workspace;
  }

  public Optional<Chosen> of(String workspace) {
    return db.sql("SELECT integration, model, daily_tokens FROM persona_model WHERE workspace = ?")
        .param(workspace)
        .query((row, n) -> new Chosen(row.getString(1), row.getString(2), row.getInt(3)))
        .optional();
  }

  public long usedToday(String workspace) {
    return budgets.usedToday(budgetOf(workspace));
  }

  public void choose(Caller caller, Chosen chosen) {
    models.require(caller.workspace(), chosen.integration);
    recorder.change(
        caller,
        this,
        () ->
            db.update(
                """
                INSERT INTO persona_model (workspace, integration, model, daily_tokens) VALUES (?, ?, ?, ?)
                ON CONFLICT (workspace) DO UPDATE
                SET integration = excluded.integration, model = excluded.model, daily_tokens = excluded.daily_tokens""",
                caller.workspace(),
                chosen.integration,
                chosen.model,
                chosen.dailyTokens));
  }

  public void remove(Caller caller) {
    recorder.change(
        caller,
        this,
        () -> db.update("DELETE FROM persona_model WHERE workspace = ?", caller.workspace()));
  }

  @Override
  public SettingSubject subject() {
    return SettingSubject.PERSONAS;
  }

  @Override
  public Map<String, ? extends Record> describeSettings(String workspace) {
    return of(workspace).map(chosen -> Map.of("model", chosen)).orElse(Map.of());
  }
}
