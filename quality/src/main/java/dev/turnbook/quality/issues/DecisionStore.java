package dev.turnbook.quality.issues;

import dev.turnbook.application.database.Columns;
import dev.turnbook.application.database.Database;
import dev.turnbook.command.settings.SettingSource;
import dev.turnbook.command.settings.SettingsRecorder;
import dev.turnbook.command.storage.payload.PendingScrub;
import dev.turnbook.shared.event.SettingSubject;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Keeps decisions in the write database, where no rebuild touches them, and on the record. */
@Component
record DecisionStore(Database db, SettingsRecorder recorder, PendingScrub scrub)
    implements SettingSource {

  /** Each change describes all of a workspace's decisions for the record, while writes wait. */
  static final int MAX_PER_WORKSPACE = 5000;

  /** A title may quote a chat, so the record says only when one was given. */
  record Description(
      IssueState state,
      @Nullable Instant resolvedAt,
      @Nullable String mergedInto,
      @Nullable Instant renamedAt) {

    static Description of(CauseDecision decision) {
      CauseDecision.OwnTitle title = decision.title();
      return new Description(
          decision.state(),
          decision.resolvedAt(),
          decision.mergedInto(),
          title == null ? null : title.givenAt());
    }
  }

  IssueDecisions of(String workspace) {
    return new IssueDecisions(
        db.sql(
                "SELECT cause, state, resolved_at, merged_into, title, renamed_at FROM issue_decision WHERE workspace = ?")
            .param(workspace)
            .query((row, n) -> decision(row))
            .list());
  }

  /**
   * Stores what {@code decide} returns. It runs in the transaction, and no change comes between.
   */
  void change(Caller caller, Function<IssueDecisions, List<CauseDecision>> decide) {
    String workspace = caller.workspace();
    recorder.change(
        caller,
        this,
        () -> {
          IssueDecisions before = of(workspace);
          decide.apply(before).forEach(next -> save(workspace, before.of(next.cause()), next));
          if (db.number("SELECT COUNT(*) FROM issue_decision WHERE workspace = ?", workspace)
              > Math.max(MAX_PER_WORKSPACE, before.all().size())) {
            throw new Refusal(
                Refusal.Reason.CONFLICT,
                "A workspace keeps decisions on at most %d causes. To make room, reopen issues that no longer matter; empty=true also lists those without conversations"
                    .formatted(MAX_PER_WORKSPACE));
          }
          return true;
        });
  }

  @Override
  public SettingSubject subject() {
    return SettingSubject.ISSUES;
  }

  @Override
  public Map<String, ? extends Record> describeSettings(String workspace) {
    return of(workspace).all().stream()
        .collect(Collectors.toMap(CauseDecision::cause, Description::of));
  }

  private void save(String workspace, CauseDecision before, CauseDecision next) {
    CauseDecision.OwnTitle title = next.title();
    db.update(
        "DELETE FROM issue_decision WHERE workspace = ? AND cause = ?", workspace, next.cause());
    if (!next.isNone()) {
      db.sql(
              "INSERT INTO issue_decision (workspace, cause, state, resolved_at, merged_into, title, renamed_at) VALUES (?, ?, ?, ?, ?, ?, ?)")
          .params(workspace, next.cause(), next.state().name())
          .param(next.resolvedAt() == null ? null : next.resolvedAt().toEpochMilli())
          .param(next.mergedInto())
          .param(title == null ? null : title.text())
          .param(title == null ? null : title.givenAt().toEpochMilli())
          .update();
    }
    if (before.title() != null && !before.title().equals(title)) {
      scrub.note();
    }
  }

  private static CauseDecision decision(ResultSet row) throws SQLException {
    Instant renamedAt = Columns.time(row, "renamed_at");
    return new CauseDecision(
        row.getString("cause"),
        IssueState.valueOf(row.getString("state")),
        Columns.time(row, "resolved_at"),
        row.getString("merged_into"),
        renamedAt == null ? null : new CauseDecision.OwnTitle(row.getString("title"), renamedAt));
  }
}
