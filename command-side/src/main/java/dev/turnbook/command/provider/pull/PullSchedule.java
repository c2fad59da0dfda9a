package dev.turnbook.command.provider.pull;

import dev.turnbook.command.provider.integration.Provider;
import dev.turnbook.shared.work.Jobs;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Plans a chat's pulls: one job for each connection, in that connection's lane. */
@Component
public record PullSchedule(JdbcClient sql, Jobs jobs, Clock clock) {
  public static final String JOB_KIND = "pull";
  public static final Duration FIRST_AFTER = Duration.ofMinutes(1);

  /** Langfuse can show a trace 15 minutes late. */
  public static final Duration LAST_AFTER = Duration.ofMinutes(17);

  public void plan(String workspace, String conversation) {
    keys(workspace, conversation).forEach(key -> jobs.plan(key, clock.instant().plus(FIRST_AFTER)));
  }

  public void cancel(String workspace, String conversation) {
    keys(workspace, conversation).forEach(jobs::cancel);
  }

  private List<Jobs.Key> keys(String workspace, String conversation) {
    return sql.sql("SELECT id FROM integration WHERE workspace = ? AND type IN (?, ?) ORDER BY id")
        .params(workspace, Provider.LANGFUSE.label(), Provider.LANGSMITH.label())
        .query((row, n) -> new Jobs.Key(JOB_KIND, row.getString(1), conversation))
        .list();
  }
}
