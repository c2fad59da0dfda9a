package dev.turnbook.quality.insights;

import dev.turnbook.application.freshness.Freshness;
import dev.turnbook.application.jobs.BackOff;
import dev.turnbook.application.jobs.Job;
import dev.turnbook.application.jobs.JobHandler;
import dev.turnbook.application.jobs.Outcome;
import dev.turnbook.quality.judges.VerdictWriter;
import dev.turnbook.quality.models.ModelChoice;
import dev.turnbook.quality.models.ModelFailure;
import dev.turnbook.quality.models.ModelReply;
import dev.turnbook.quality.models.ModelRequest;
import dev.turnbook.quality.models.Models;
import dev.turnbook.query.figures.facts.JudgeScores;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.score.Judging;
import dev.turnbook.shared.score.Score;
import dev.turnbook.shared.work.Jobs;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * Carries a {@link TopicRun} out in shifts. The names of topics are only in a shift's memory, so
 * each shift names them again, with those that conversations have by then as the earlier ones.
 */
@Component
record TopicJob(
    TopicRuns runs,
    TopicChats chats,
    Models models,
    VerdictWriter writer,
    Freshness freshness,
    Clock clock)
    implements JobHandler {
  private static final Duration SHIFT = Duration.ofMinutes(5);
  private static final int SAMPLE = 100;
  private static final int CHATS_PER_CALL = 50;
  private static final int TRIES = 3;
  private static final int MAX_BAD_BATCHES_IN_A_ROW = 3;
  private static final BackOff PAUSES = new BackOff(Duration.ofSeconds(5), Duration.ofMinutes(1));
  private static final Kind KIND = new Kind("topics", Duration.ofMinutes(15), PAUSES);
  private static final int MAX_FAULTS = 5;
  private static final Actor AUTHOR = new Actor("topics", "judge:" + JudgeScores.TOPIC);

  static Jobs.Key key(String workspace) {
    return new Jobs.Key(KIND.name(), workspace, "");
  }

  @Override
  public Kind kind() {
    return KIND;
  }

  @Override
  public Outcome run(Job job) throws InterruptedException {
    String workspace = job.key().lane();
    TopicRun run =
        runs.latest(workspace)
            .filter(latest -> latest.state() == TopicRun.State.RUNNING)
            .orElse(null);
    if (run == null) {
      return Outcome.done();
    }
    if (job.failures() >= MAX_FAULTS) {
      runs.save(
          workspace,
          run.ended(TopicRun.State.FAILED, "The run keeps failing; the server's log has the cause"),
          runs.lastChat(workspace));
      return Outcome.done();
    }
    freshness.awaitAcknowledged();
    return new Shift(workspace, run).work() ? Outcome.done() : Outcome.againAt(clock.instant());
  }

  private interface AnswerReader<T> {
    T read(ModelReply reply) throws ModelFailure;
  }

  /** The next call might pass the run's cap. */
  private static final class Capped extends Exception {
    private static final long serialVersionUID = 1;
  }

  private final class Shift {
    private final String workspace;
    private final TopicQuestions questions;
    private final Instant end = clock.instant().plus(SHIFT);
    private TopicRun run;
    private String lastChat;
    private List<String> topics = List.of();
    private int badBatches;

    Shift(String workspace, TopicRun run) {
      this.workspace = workspace;
      this.run = run;
      questions = new TopicQuestions(new ModelChoice(run.integration(), run.model()));
      lastChat = runs.lastChat(workspace);
    }

    /** Returns whether the run has ended. */
    boolean work() throws InterruptedException {
      try {
        if (assignWaiting() > 0) {
          return false;
        }
        save(run.ended(TopicRun.State.DONE, null));
      } catch (Capped e) {
        save(run.ended(TopicRun.State.CAPPED, null));
      } catch (ModelFailure failure) {
        save(run.ended(TopicRun.State.FAILED, failure.detail()));
      }
      return true;
    }

    /** Returns how many conversations are left for another shift. */
    private long assignWaiting() throws Capped, ModelFailure, InterruptedException {
      TopicChats.Waiting waiting = chats.waiting(workspace, run, lastChat);
      List<String> ids = waiting.ids();
      long left = waiting.count();
      save(run.advanced(0, 0, left));
      for (int from = 0;
          from < ids.size() && (from == 0 || clock.instant().isBefore(end));
          from += CHATS_PER_CALL) {
        if (topics.isEmpty()) {
          nameTopics(chats.openings(ids.subList(from, Math.min(ids.size(), from + SAMPLE))));
        }
        List<String> batch = ids.subList(from, Math.min(ids.size(), from + CHATS_PER_CALL));
        long assigned = assign(chats.openings(batch));
        left -= batch.size();
        lastChat = batch.get(batch.size() - 1);
        save(run.advanced(assigned, batch.size() - assigned, left));
      }
      return left;
    }

    private void nameTopics(List<TopicChats.Opening> sample)
        throws Capped, ModelFailure, InterruptedException {
      if (!sample.isEmpty()) {
        List<String> earlier =
            chats.topics(workspace).stream().map(TopicChats.Topic::name).toList();
        topics =
            ask(
                questions.naming(earlier, sample),
                reply -> TopicQuestions.readNames(reply, earlier));
      }
    }

    /** Returns how many got a topic. A batch that the model cannot take is passed over. */
    private long assign(List<TopicChats.Opening> batch)
        throws Capped, ModelFailure, InterruptedException {
      if (batch.isEmpty()) {
        return 0;
      }
      Map<TopicChats.Opening, String> answer;
      try {
        answer =
            ask(
                questions.assigning(topics, batch),
                reply -> TopicQuestions.readAssignments(reply, topics, batch));
      } catch (ModelFailure failure) {
        boolean ofThisBatch =
            failure.kind() == ModelFailure.Kind.BAD_ANSWER
                || failure.kind() == ModelFailure.Kind.REFUSED;
        if (!ofThisBatch || ++badBatches == MAX_BAD_BATCHES_IN_A_ROW) {
          throw failure;
        }
        return 0;
      }
      badBatches = 0;
      long stored = 0;
      for (Map.Entry<TopicChats.Opening, String> each : answer.entrySet()) {
        stored += post(each.getKey(), each.getValue()) ? 1 : 0;
      }
      return stored;
    }

    private boolean post(TopicChats.Opening chat, String topic) {
      Judging judging =
          new Judging(AUTHOR.keyId(), 1, run.model(), 1, "Only its opening words were read.");
      return writer.post(
          new Caller(workspace, AUTHOR),
          chat.conversation(),
          Score.verdict(JudgeScores.TOPIC, null, topic, null, chat.version(), List.of(), judging),
          () -> true);
    }

    /** A call's most tokens are saved as spent before it, so the cap also holds over a crash. */
    private <T> T ask(ModelRequest request, AnswerReader<T> reader)
        throws Capped, ModelFailure, InterruptedException {
      long most = request.mostTokens();
      for (int failures = 0; ; failures++) {
        if (run.tokens() + most > run.maxTokens()) {
          throw new Capped();
        }
        save(run.spending(most));
        try {
          ModelReply reply = models.ask(workspace, run.integration(), request);
          T answer = reader.read(reply);
          save(run.spending(request.charge(reply).total() - most));
          return answer;
        } catch (ModelFailure failure) {
          save(run.spending(request.charge(failure).total() - most));
          boolean passing = failure.kind() == ModelFailure.Kind.PASSING;
          if (failures + 1 == TRIES
              || !(passing || failure.kind() == ModelFailure.Kind.BAD_ANSWER)) {
            throw failure;
          }
          if (passing) {
            Duration pause = failure.retryAfter().orElse(PAUSES.pause(failures));
            Thread.sleep(Math.max(0, Math.min(pause.toMillis(), PAUSES.longest().toMillis())));
          }
        }
      }
    }

    private void save(TopicRun next) {
      run = next;
      runs.save(workspace, next, lastChat);
    }
  }
}
