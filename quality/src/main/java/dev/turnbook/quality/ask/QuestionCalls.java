package dev.turnbook.quality.ask;

import dev.turnbook.application.settings.Settings;
import dev.turnbook.quality.models.ModelFailure;
import dev.turnbook.quality.models.ModelReply;
import dev.turnbook.quality.models.ModelRequest;
import dev.turnbook.quality.models.Models;
import dev.turnbook.quality.models.TokenBudgets;
import dev.turnbook.shared.failure.Refusal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** The model calls of one question, within its time and tokens, and with one retry among them. */
final class QuestionCalls {
  private static final long MAX_TOKENS = 200_000;
  private static final Duration MAX_TIME = Duration.ofMinutes(2);
  private static final Duration USUAL_PAUSE = Duration.ofMillis(500);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

  /** Makes something of a reply, or finds it unusable. */
  interface Reading<T> {
    T read(ModelReply reply) throws ModelFailure;
  }

  private final Models models;
  private final TokenBudgets budgets;
  private final Clock clock;
  private final long dailyTokens;
  private final String workspace;
  private final String integration;
  private final Instant deadline;
  private ModelReply.Tokens used = ModelReply.Tokens.NONE;
  private boolean retried;

  QuestionCalls(
      Models models,
      TokenBudgets budgets,
      Clock clock,
      long dailyTokens,
      String workspace,
      String integration) {
    this.models = models;
    this.budgets = budgets;
    this.clock = clock;
    this.dailyTokens = dailyTokens;
    this.workspace = workspace;
    this.integration = integration;
    deadline = clock.instant().plus(MAX_TIME);
  }

  ModelReply.Tokens used() {
    return used;
  }

  /** {@code beforeSending} may refuse each try. */
  <T> T call(ModelRequest request, Runnable beforeSending, Reading<T> reading)
      throws InterruptedException {
    while (true) {
      beforeSending.run();
      try {
        return reading.read(send(request));
      } catch (ModelFailure failure) {
        boolean passing = failure.kind() == ModelFailure.Kind.PASSING;
        Duration pause = passing ? failure.retryAfter().orElse(USUAL_PAUSE) : Duration.ZERO;
        if (retried
            || !(passing || failure.kind() == ModelFailure.Kind.BAD_ANSWER)
            || pause.compareTo(LONGEST_PAUSE) > 0
            || pause.compareTo(timeLeft()) >= 0) {
          throw new Refusal(
              passing ? Refusal.Reason.UNAVAILABLE : Refusal.Reason.PROVIDER, failure.detail());
        }
        retried = true;
        Thread.sleep(pause.toMillis());
      }
    }
  }

  private ModelReply send(ModelRequest request) throws ModelFailure, InterruptedException {
    Duration left = timeLeft();
    if (left.toSeconds() < 1) {
      throw Refusal.unavailable(
          "The model had no answer within %d s".formatted(MAX_TIME.toSeconds()));
    }
    TokenBudgets.Reservation reservation = reserve(request.mostTokens());
    ModelReply.Tokens taken = request.most();
    try {
      ModelReply reply =
          models.ask(
              workspace, integration, request, Collections.min(List.of(left, Models.TIMEOUT)));
      taken = request.charge(reply);
      return reply;
    } catch (ModelFailure failure) {
      taken = request.charge(failure);
      throw failure;
    } finally {
      used = used.plus(taken);
      budgets.settle(reservation, taken.total());
    }
  }

  private TokenBudgets.Reservation reserve(long tokens) {
    if (used.total() + tokens > MAX_TOKENS) {
      throw new Refusal(
          Refusal.Reason.PROVIDER,
          "The model had no answer within the %d tokens of one question. Ask a narrower one."
              .formatted(MAX_TOKENS));
    }
    return budgets
        .reserve("questions " + workspace, tokens, dailyTokens)
        .orElseThrow(
            () ->
                Refusal.unavailable(
                    "Too few of this workspace's %d daily tokens for questions are left. They renew at 00:00 UTC, and the server's %s sets them."
                        .formatted(dailyTokens, Settings.QUESTION_TOKENS)));
  }

  private Duration timeLeft() {
    return Duration.between(clock.instant(), deadline);
  }
}
