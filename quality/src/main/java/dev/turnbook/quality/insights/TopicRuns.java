package dev.turnbook.quality.insights;

import dev.turnbook.application.database.Database;
import dev.turnbook.quality.models.Models;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.work.Jobs;
import java.time.Clock;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Starts runs for topics, and keeps each workspace's latest. */
@Component
public record TopicRuns(Database db, Jobs jobs, Models models, Clock clock) {
  public TopicRun start(Caller caller, TopicRequest request) {
    String workspace = caller.workspace();
    models.require(workspace, request.choice().integration());
    TopicRun run = TopicRun.of(request, caller.actor(), clock.instant());
    db.inTransaction(
        () -> {
          int started =
              db.update(
                  """
                  INSERT INTO topic_run (workspace, running, last_chat, run) VALUES (?, 1, '', ?)
                  ON CONFLICT (workspace) DO UPDATE SET running = 1, last_chat = '', run = excluded.run
                  WHERE topic_run.running = 0""",
                  workspace,
                  Json.OWN.writeValueAsString(run));
          if (started == 0) {
            throw new Refusal(
                Refusal.Reason.CONFLICT,
                "Topics are being found already. Wait until that run has ended");
          }
          jobs.plan(TopicJob.key(workspace), run.askedAt());
        });
    return run;
  }

  public Optional<TopicRun> latest(String workspace) {
    return db.sql("SELECT run FROM topic_run WHERE workspace = ?")
        .param(workspace)
        .query((row, number) -> Json.OWN.readValue(row.getString(1), TopicRun.class))
        .optional();
  }

  /** A run takes conversations in the order of their ids, and has come to this one. */
  String lastChat(String workspace) {
    return db.sql("SELECT last_chat FROM topic_run WHERE workspace = ?")
        .param(workspace)
        .query(String.class)
        .single();
  }

  void save(String workspace, TopicRun run, String lastChat) {
    db.update(
        "UPDATE topic_run SET running = ?, last_chat = ?, run = ? WHERE workspace = ?",
        run.state() == TopicRun.State.RUNNING ? 1 : 0,
        lastChat,
        Json.OWN.writeValueAsString(run),
        workspace);
  }
}
