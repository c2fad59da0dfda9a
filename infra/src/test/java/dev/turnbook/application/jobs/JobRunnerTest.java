package dev.turnbook.application.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.application.database.Database;
import dev.turnbook.application.database.SqlDatabase;
import dev.turnbook.infra.postgres.PostgresDatabase;
import dev.turnbook.infra.sqlite.SqliteFile;
import dev.turnbook.infra.support.Postgres;
import dev.turnbook.shared.work.Jobs;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobRunnerTest {
  private static final Duration MINUTE = Duration.ofMinutes(1);
  private static final JobHandler.Kind KIND =
      new JobHandler.Kind("test", MINUTE, new BackOff(MINUTE, MINUTE.multipliedBy(3)));
  private static final Jobs.Key KEY = new Jobs.Key("test", "lane", "name");

  @Nested
  class OnSqlite extends Contract {
    @Override
    SqlDatabase open(Path folder) {
      return new SqliteFile(
          folder.resolve("jobs.db"), SqliteFile.Durability.CRASH, SqlDatabase.WRITE_SIDE);
    }
  }

  @Nested
  class OnPostgres extends Contract {
    @Override
    SqlDatabase open(Path folder) {
      return new PostgresDatabase(Postgres.shared().newDatabaseUrl());
    }
  }

  private record Handler(Function<Job, Outcome> work) implements JobHandler {
    @Override
    public Kind kind() {
      return KIND;
    }

    @Override
    public Outcome run(Job job) {
      return work.apply(job);
    }
  }

  abstract static class Contract {
    private volatile Instant now = Instant.parse("2026-01-01T00:00:00Z");
    private final Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
    private final SimpleMeterRegistry meters = new SimpleMeterRegistry();
    private SqlDatabase database;
    private Database db;
    private JobTable jobs;

    abstract SqlDatabase open(Path folder);

    @BeforeEach
    void openDatabase(@TempDir Path folder) {
      database = open(folder);
      db = new Database(database);
      jobs = new JobTable(db, clock);
    }

    @AfterEach
    void closeDatabase() {
      database.close();
    }

    @Test
    void aJobThatIsPlannedWhileItRunsRunsAgain() {
      jobs.plan(KEY, now);
      assertThat(jobs.take(KIND, "lane", "lease")).isPresent();
      jobs.plan(KEY, now.plusSeconds(10));
      jobs.finish(KEY, "lease", Outcome.done());
      assertThat(jobs.dueLanes("test")).isEmpty();

      now = now.plusSeconds(10);
      assertThat(jobs.take(KIND, "lane", "lease")).isPresent();
      jobs.finish(KEY, "lease", Outcome.done());
      assertThat(db.number("SELECT COUNT(*) FROM job")).isZero();
    }

    @Test
    void onlyTheHolderOfTheLeaseEndsAJob() {
      List<String> written = new ArrayList<>();
      jobs.plan(KEY, now);
      assertThat(jobs.take(KIND, "lane", "slow")).isPresent();
      assertThat(jobs.take(KIND, "lane", "rival")).isEmpty();

      now = now.plus(KIND.lease());
      assertThat(jobs.take(KIND, "lane", "rival")).isPresent();
      for (String lease : List.of("slow", "rival")) {
        jobs.finish(KEY, lease, Outcome.done().writing(() -> written.add(lease)));
      }

      assertThat(written).containsExactly("rival");
    }

    @Test
    void aJobThatIsCancelledWhileItRunsDoesNotComeBack() {
      jobs.plan(KEY, now);
      assertThat(jobs.take(KIND, "lane", "lease")).isPresent();
      jobs.cancel(KEY);
      jobs.finish(KEY, "lease", Outcome.againAt(now));

      assertThat(jobs.dueLanes("test")).isEmpty();
    }

    @Test
    void runsThatThrowAreTimedAndBackOff() {
      jobs.plan(KEY, now);
      Handler throwing =
          new Handler(
              job -> {
                throw new IllegalStateException();
              });
      try (JobRunner runner = new JobRunner(List.of(throwing), jobs, meters, clock)) {
        for (int minutes : List.of(1, 2, 3, 3)) {
          Instant next = now.plus(MINUTE.multipliedBy(minutes));
          runUntilDueAt(next, runner);
          now = next;
        }
      }

      assertThat(meters.timer("turnbook.jobs", "kind", "test", "outcome", "failed").count())
          .isEqualTo(4);
    }

    @Test
    void aRecurringJobRunsOnOneNodeEachTime() {
      List<Instant> runs = new CopyOnWriteArrayList<>();
      Handler everyMinute =
          new Handler(
              job -> {
                runs.add(now);
                return Outcome.againAt(now.plus(MINUTE));
              });
      try (JobRunner one = new JobRunner(List.of(everyMinute), jobs, meters, clock);
          JobRunner two = new JobRunner(List.of(everyMinute), jobs, meters, clock)) {
        jobs.plan(KEY, now);
        for (int i = 0; i < 3; i++) {
          runUntilDueAt(now.plus(MINUTE), one, two);
          now = now.plus(MINUTE);
        }
      }

      assertThat(runs).doesNotHaveDuplicates().hasSizeGreaterThanOrEqualTo(3);
    }

    private void runUntilDueAt(Instant next, JobRunner... runners) {
      await()
          .until(
              () -> {
                List.of(runners).forEach(JobRunner::startDueJobs);
                return db.number("SELECT due_at FROM job") == next.toEpochMilli();
              });
    }
  }
}
