package dev.turnbook.quality.runs;

import com.google.common.collect.Comparators;
import dev.turnbook.quality.models.BudgetedModels;
import dev.turnbook.quality.models.ModelFailure;
import dev.turnbook.quality.models.ModelReply;
import dev.turnbook.quality.models.ModelRequest;
import dev.turnbook.quality.models.TokenBudgets;
import dev.turnbook.shared.failure.Refusal;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.springframework.stereotype.Component;

/** The model calls of tests. Each holds a request's thread, so a node makes few at a time. */
@Component
final class TestModelCalls {
  private static final int TRIES = 2;
  private static final Duration USUAL_PAUSE = Duration.ofMillis(500);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

  private final Semaphore slots = new Semaphore(32);
  private final BudgetedModels models;
  private final TokenBudgets budgets;

  /** Whose tokens a call takes. {@code name} is what people are told. */
  record Budget(String owner, String name, long dailyTokens) {}

  interface Reading<T> {
    T read(ModelReply reply) throws ModelFailure;
  }

  TestModelCalls(BudgetedModels models, TokenBudgets budgets) {
    this.models = models;
    this.budgets = budgets;
  }

  Slot takeSlot() {
    if (!slots.tryAcquire()) {
      throw Refusal.unavailable("The server waits for too many models already; try again shortly");
    }
    return new Slot();
  }

  /** Room for one call at a time. */
  final class Slot implements AutoCloseable {
    private Slot() {}

    <T> T call(
        String workspace,
        String integration,
        ModelRequest request,
        Budget budget,
        Reading<T> reading)
        throws TestProblem, InterruptedException {
      for (int tries = 1; ; tries++) {
        try {
          return reading.read(
              models.ask(workspace, integration, request, reserve(request, budget)));
        } catch (ModelFailure failure) {
          boolean passing = failure.kind() == ModelFailure.Kind.PASSING;
          if (tries == TRIES || !(passing || failure.kind() == ModelFailure.Kind.BAD_ANSWER)) {
            throw new TestProblem(
                "The model of %s failed: %s".formatted(budget.name, failure.detail()));
          }
          if (passing) {
            Thread.sleep(
                Comparators.min(failure.retryAfter().orElse(USUAL_PAUSE), LONGEST_PAUSE)
                    .toMillis());
          }
        }
      }
    }

    @Override
    public void close() {
      slots.release();
    }
  }

  private TokenBudgets.Reservation reserve(ModelRequest request, Budget budget) throws TestProblem {
    return budgets
        .reserve(budget.owner, request.mostTokens(), budget.dailyTokens)
        .orElseThrow(
            () ->
                new TestProblem(
                    "Too few of the %d daily tokens of %s are left. They renew at 00:00 UTC."
                        .formatted(budget.dailyTokens, budget.name)));
  }
}
