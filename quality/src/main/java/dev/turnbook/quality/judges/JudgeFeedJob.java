package dev.turnbook.quality.judges;

import com.google.common.collect.Maps;
import dev.turnbook.application.jobs.BackOff;
import dev.turnbook.application.jobs.BackgroundLoop;
import dev.turnbook.application.jobs.Job;
import dev.turnbook.application.jobs.JobHandler;
import dev.turnbook.application.jobs.Outcome;
import dev.turnbook.application.sync.WithheldChanges;
import dev.turnbook.query.history.feed.Change;
import dev.turnbook.query.history.feed.ChangeFeed;
import dev.turnbook.query.projection.Projection;
import dev.turnbook.query.readmodel.Activity;
import dev.turnbook.query.readmodel.ChatHeader;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/**
 * Follows a workspace's changes for one judge, and keeps a row for each conversation that it takes.
 * It asks no model, so the coverage stays current while the judge's calls are slow or stopped.
 */
@Component
record JudgeFeedJob(
    JudgeStore store,
    JudgeProgress progress,
    Judgements judgements,
    JudgedChats chats,
    ChangeFeed feed,
    WithheldChanges withheld,
    Projection projection,
    Clock clock)
    implements JobHandler {
  private static final Kind KIND =
      new Kind(
          JudgeProgress.FEED_JOB,
          Duration.ofMinutes(1),
          new BackOff(Duration.ofSeconds(2), Duration.ofMinutes(5)));
  private static final int CHANGES_PER_RUN = 200;

  @Override
  public Kind kind() {
    return KIND;
  }

  @Bean
  BackgroundLoop planningJudges() {
    return BackgroundLoop.everySecond("planning judges", this::planThoseBehind);
  }

  private void planThoseBehind() {
    Map<String, Long> positions = progress.positions();
    if (!positions.isEmpty()) {
      withheld.announceMended();
      long shown = projection.position();
      Maps.filterValues(positions, position -> position < shown)
          .keySet()
          .forEach(progress::planFeed);
    }
  }

  @Override
  public Outcome run(Job job) {
    Judge judge = store.find(job.key().lane()).orElse(null);
    JudgeProgress.Place place = progress.place(job.key().lane()).orElse(null);
    if (judge == null || place == null) {
      return Outcome.done();
    }
    long shown = projection.position();
    ChangeFeed.Stretch stretch = feed.read(judge.workspace(), place.position(), CHANGES_PER_RUN);
    if (stretch.end() == null) {
      return Outcome.done();
    }
    withheld.remember(stretch);
    long end = stretch.end().position();
    Map<String, ChatHeader> taken =
        chats.takenAmong(judge, stretch.changes().stream().map(Change::id).toList());
    return (end < shown ? Outcome.againAt(clock.instant()) : Outcome.done())
        .writing(
            () -> {
              if (progress.advance(judge.id(), end) && !stretch.changes().isEmpty()) {
                stretch
                    .changes()
                    .forEach(change -> note(judge, place, change, taken.get(change.id())));
                progress.planCalls(judge.id());
              }
            });
  }

  private void note(
      Judge judge, JudgeProgress.Place place, Change change, @Nullable ChatHeader taken) {
    if (taken == null) {
      judgements.remove(judge.id(), change.id());
      return;
    }
    // A score, an expiry or a rebuild also brings a past conversation into the feed.
    Activity activity = taken.activity();
    if (activity.version() >= change.version() || !activity.at().isBefore(place.liveSince())) {
      judgements.noteActivity(judge.id(), change.id(), activity);
    }
  }
}
