package dev.turnbook.quality.judges;

import dev.turnbook.quality.models.ModelChoice;
import dev.turnbook.quality.models.TokenBudgets;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.shared.failure.Failures;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Chooses a judge's next calls, and gives the conversations that get none their state. */
@Component
record CallPlanner(Judgements judgements, JudgedChats chats, TokenBudgets budgets, Clock clock) {
  private static final Logger log = LoggerFactory.getLogger(CallPlanner.class);
  private static final int ROWS_PER_RUN = 25;

  /** The quiet conversations, or if there are none, those over budget that now have room. */
  List<Judgements.Row> due(Judge judge) {
    List<Judgements.Row> quiet =
        judgements.waiting(judge, ROWS_PER_RUN).stream()
            .filter(row -> !quietAt(judge, row).isAfter(clock.instant()))
            .toList();
    return quiet.isEmpty() ? judgements.affordable(judge, room(judge), ROWS_PER_RUN) : quiet;
  }

  /** When the next waiting conversation will be quiet. */
  Optional<Instant> nextDue(Judge judge) {
    return judgements.waiting(judge, 1).stream().map(row -> quietAt(judge, row)).findAny();
  }

  /** Works through the rows until it has {@code most} calls. The other rows stay as they are. */
  List<JudgeCall> plan(Judge judge, List<Judgements.Row> due, int most) {
    List<JudgeCall> calls = new ArrayList<>();
    for (Judgements.Row row : due) {
      Failures.attempt(() -> plan(judge, row, calls.isEmpty()).ifPresent(calls::add))
          .ifPresent(
              cause -> {
                log.warn(
                    "Judge {} cannot read conversation {}: {}",
                    judge.id(),
                    row.conversation(),
                    cause);
                judgements.markFailed(
                    row, "The conversation cannot be read; the server's log has the cause");
              });
      if (calls.size() == most
          || (!calls.isEmpty() && room(judge) < ModelChoice.MAX_OUTPUT_TOKENS)) {
        break;
      }
    }
    return calls;
  }

  private Optional<JudgeCall> plan(Judge judge, Judgements.Row row, boolean isFirstCall) {
    ChatHeader chat = stillDue(judge, row).orElse(null);
    if (chat == null) {
      return Optional.empty();
    }
    // A conversation that was sampled once stays so, or its stale verdict would count for good.
    double probability =
        Math.max(
            Sampling.probability(judge.schedule(), !chat.signals().kinds().isEmpty()),
            chats.earlierProbability(judge, chat));
    if (!Sampling.takes(judge.id(), chat.id(), probability)) {
      judgements.markSampledOut(row);
      return Optional.empty();
    }
    if (room(judge) < ModelChoice.MAX_OUTPUT_TOKENS) {
      judgements.markOverBudget(row, ModelChoice.MAX_OUTPUT_TOKENS);
      return Optional.empty();
    }
    Assessment assessment = chats.assess(judge, chat.id());
    if (!assessment.hasWords()) {
      judgements.markFailed(row, Assessment.NO_WORDS);
      return Optional.empty();
    }
    long needed = assessment.request().mostTokens();
    var reservation = budgets.reserve(judge.id(), needed, judge.schedule().dailyTokens());
    // The calls before it will give most of their reservations back.
    if (reservation.isEmpty() && isFirstCall) {
      judgements.markOverBudget(row, needed);
    }
    return reservation.map(tokens -> new JudgeCall(judge, row, assessment, probability, tokens));
  }

  /** Empty if the conversation has changed ahead of the feed, or has its verdict. */
  private Optional<ChatHeader> stillDue(Judge judge, Judgements.Row row) {
    String id = row.conversation();
    if (!chats.isProjected(id, row.activityVersion())) {
      judgements.markFailed(row, "The conversation is set aside");
      return Optional.empty();
    }
    ChatHeader chat = chats.takenAmong(judge, List.of(id)).get(id);
    if (chat == null) {
      judgements.remove(row);
      return Optional.empty();
    }
    if (chat.activity().version() > row.activityVersion()) {
      judgements.noteActivity(judge.id(), id, chat.activity());
      return Optional.empty();
    }
    // A conversation that left the filter and came back has a new row, but still its verdict.
    Optional<Long> judged = chats.judgedVersion(judge, chat);
    judged.ifPresent(version -> judgements.markJudged(row, version));
    return judged.isPresent() ? Optional.empty() : Optional.of(chat);
  }

  private long room(Judge judge) {
    return judge.schedule().dailyTokens() - budgets.usedToday(judge.id());
  }

  private static Instant quietAt(Judge judge, Judgements.Row row) {
    return row.activeAt().plusSeconds(judge.schedule().quietSeconds());
  }
}
