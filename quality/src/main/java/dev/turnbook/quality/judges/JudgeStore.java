package dev.turnbook.quality.judges;

import static java.util.Objects.requireNonNull;

import dev.turnbook.application.access.keys.DisplayName;
import dev.turnbook.application.alerts.JudgeFilters;
import dev.turnbook.application.database.Database;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.command.settings.SettingSource;
import dev.turnbook.command.settings.SettingsRecorder;
import dev.turnbook.command.storage.payload.PendingScrub;
import dev.turnbook.quality.models.Models;
import dev.turnbook.quality.models.TokenBudgets;
import dev.turnbook.query.figures.facts.JudgeScores;
import dev.turnbook.shared.event.SettingSubject;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Keeps the judges of workspaces, and is the one place where they change. */
@Component
public record JudgeStore(
    Database db,
    SettingsRecorder recorder,
    Models models,
    JudgeProgress progress,
    Judgements judgements,
    TokenBudgets budgets,
    PendingScrub scrub,
    List<JudgeBelongings> belongings,
    Clock clock)
    implements SettingSource, JudgeFilters {
  private static final int MAX_PER_WORKSPACE = 50;
  private static final int MAX_VERSIONS = 200;

  /** A request for a new judge. A draft publishes nothing until a version is promoted. */
  public record NewJudge(
      String name, JudgeVersion.Definition definition, Schedule schedule, boolean draft) {
    public static NewJudge read(byte[] json) {
      JsonBody body =
          JsonBody.parse(
              json,
              Stream.of(List.of("name", "draft"), JudgeVersion.Definition.FIELDS, Schedule.FIELDS)
                  .flatMap(List::stream)
                  .toArray(String[]::new));
      String name = body.text("name").strip();
      if (name.isEmpty() || name.length() > 100 || DisplayName.hasUnseen(name)) {
        throw Refusal.invalid("name must have 1 to 100 visible characters");
      }
      if (name.equals(JudgeScores.TOPIC)) {
        throw Refusal.invalid(
            "name must not be \"topic\", which is the score that holds a conversation's topic");
      }
      return new NewJudge(
          name,
          JudgeVersion.Definition.read(body, null),
          Schedule.read(body, null),
          body.flag("draft"));
    }
  }

  /** A prompt or a filter's value may name a user, so neither is described. */
  private record Description(
      String name,
      int versions,
      int liveVersion,
      @Nullable Rubric rubric,
      String integration,
      String model,
      int dailyTokens,
      double sample,
      @Nullable Double sampleWithSignals,
      int quietSeconds,
      Set<String> filters,
      boolean paused) {
    static Description of(Judge judge) {
      JudgeVersion.Definition asked = judge.current().definition();
      Schedule schedule = judge.schedule();
      return new Description(
          judge.name(),
          judge.versions().size(),
          judge.liveVersion(),
          asked.rubric(),
          asked.integration(),
          asked.model(),
          schedule.dailyTokens(),
          schedule.sample(),
          schedule.sampleWithSignals(),
          schedule.quietSeconds(),
          new TreeSet<>(schedule.filter().keySet()),
          schedule.paused());
    }
  }

  public Judge create(Caller caller, NewJudge request) {
    String workspace = caller.workspace();
    String id = UUID.randomUUID().toString();
    models.require(workspace, request.definition.integration());
    JudgeProgress.Place start = progress.now();
    return recorder.change(
        caller,
        this,
        () -> {
          List<Judge> others = of(workspace);
          if (others.size() >= MAX_PER_WORKSPACE) {
            throw conflict("A workspace has at most %d judges".formatted(MAX_PER_WORKSPACE));
          }
          if (others.stream().anyMatch(other -> other.name().equals(request.name))) {
            throw conflict("name is taken by another judge");
          }
          db.update(
              "INSERT INTO judge (id, workspace, name, schedule, live_version, created_at) VALUES (?, ?, ?, ?, ?, ?)",
              id,
              workspace,
              request.name,
              Json.OWN.writeValueAsString(request.schedule),
              request.draft ? 0 : 1,
              clock.millis());
          insertVersion(id, 1, request.definition);
          if (!request.draft) {
            progress.begin(id, start);
          }
          progress.planCalls(id);
          return require(workspace, id);
        });
  }

  /** Adds a version, which publishes nothing until it is promoted. */
  public Judge addVersion(Caller caller, String id, byte[] json) {
    JsonBody body = JsonBody.parse(json, JudgeVersion.Definition.FIELDS.toArray(String[]::new));
    return change(
        caller,
        id,
        judge -> {
          var definition = JudgeVersion.Definition.read(body, judge.latest().definition());
          models.require(judge.workspace(), definition.integration());
          if (judge.versions().size() >= MAX_VERSIONS) {
            throw conflict("A judge has at most %d versions".formatted(MAX_VERSIONS));
          }
          insertVersion(id, judge.versions().size() + 1, definition);
        });
  }

  /** Conversations that are judged stay so. Like {@link #reschedule}, it ends a stop. */
  public Judge promote(Caller caller, String id, int version) {
    JudgeProgress.Place start = progress.now();
    return change(
        caller,
        id,
        judge -> {
          db.update(
              "UPDATE judge SET live_version = ? WHERE id = ?",
              judge.version(version).number(),
              id);
          progress.begin(id, start);
          judgements.forgetNeeds(id);
          goOn(id);
        });
  }

  public Judge reschedule(Caller caller, String id, byte[] json) {
    JsonBody body = JsonBody.parse(json, Schedule.FIELDS.toArray(String[]::new));
    return change(
        caller,
        id,
        judge -> {
          db.update(
              "UPDATE judge SET schedule = ? WHERE id = ?",
              Json.OWN.writeValueAsString(Schedule.read(body, judge.schedule())),
              id);
          goOn(id);
        });
  }

  /** Its verdicts stay. Returns the judge as it last stood. */
  public Judge delete(Caller caller, String id) {
    return recorder.change(
        caller,
        this,
        () -> {
          Judge judge = require(caller.workspace(), id);
          progress.cancelFeed(id);
          db.update("DELETE FROM judge_version WHERE judge_id = ?", id);
          db.update("DELETE FROM judge WHERE id = ?", id);
          judgements.removeAll(id);
          progress.cancelCalls(id);
          budgets.forget(id);
          belongings.forEach(store -> store.deleteOfJudge(id));
          scrub.note();
          return judge;
        });
  }

  /** Oldest first. */
  public List<Judge> of(String workspace) {
    return select("workspace = ? ORDER BY created_at, id", workspace);
  }

  public Optional<Judge> find(String id) {
    return select("id = ?", id).stream().findAny();
  }

  public Judge require(String workspace, String id) {
    return find(id)
        .filter(judge -> judge.workspace().equals(workspace))
        .orElseThrow(
            () -> Refusal.notFound("No judge of this workspace has the id " + Refusal.quote(id)));
  }

  @Override
  public List<Filtered> filtersOf(String workspace) {
    return of(workspace).stream().map(JudgeStore::filterOf).toList();
  }

  @Override
  public void deleteFiltered(Actor actor, Filtered judge) {
    find(judge.id()).ifPresent(found -> delete(new Caller(found.workspace(), actor), found.id()));
  }

  static Filtered filterOf(Judge judge) {
    return new Filtered(judge.workspace(), judge.id(), judge.name(), judge.schedule().filter());
  }

  @Override
  public SettingSubject subject() {
    return SettingSubject.JUDGES;
  }

  @Override
  public Map<String, ? extends Record> describeSettings(String workspace) {
    return of(workspace).stream().collect(Collectors.toMap(Judge::id, Description::of));
  }

  private Judge change(Caller caller, String id, Consumer<Judge> change) {
    return recorder.change(
        caller,
        this,
        () -> {
          change.accept(require(caller.workspace(), id));
          return require(caller.workspace(), id);
        });
  }

  private void goOn(String id) {
    progress.resume(id);
    progress.planCalls(id);
  }

  private void insertVersion(String id, int number, JudgeVersion.Definition definition) {
    db.update(
        "INSERT INTO judge_version (judge_id, number, definition, created_at) VALUES (?, ?, ?, ?)",
        id,
        number,
        Json.OWN.writeValueAsString(definition),
        clock.millis());
  }

  /** One statement, so that a judge and its versions are of one moment. */
  private List<Judge> select(String condition, String value) {
    Map<String, Judge> judges = new LinkedHashMap<>();
    db.sql(
            "SELECT * FROM (SELECT judge.*, number, definition, judge_version.created_at AS made_at FROM judge JOIN judge_version ON judge_id = id) joined WHERE "
                + condition)
        .param(value)
        .query(
            row -> {
              judges.putIfAbsent(row.getString("id"), judge(row));
              requireNonNull(judges.get(row.getString("id"))).versions().add(version(row));
            });
    judges
        .values()
        .forEach(judge -> judge.versions().sort(Comparator.comparing(JudgeVersion::number)));
    return List.copyOf(judges.values());
  }

  private static Judge judge(ResultSet row) throws SQLException {
    return new Judge(
        row.getString("id"),
        row.getString("workspace"),
        row.getString("name"),
        Json.OWN.readValue(row.getString("schedule"), Schedule.class),
        row.getInt("live_version"),
        new ArrayList<>(),
        Instant.ofEpochMilli(row.getLong("created_at")));
  }

  private static JudgeVersion version(ResultSet row) throws SQLException {
    return new JudgeVersion(
        row.getInt("number"),
        Json.OWN.readValue(row.getString("definition"), JudgeVersion.Definition.class),
        Instant.ofEpochMilli(row.getLong("made_at")));
  }

  private static Refusal conflict(String detail) {
    return new Refusal(Refusal.Reason.CONFLICT, detail);
  }
}
