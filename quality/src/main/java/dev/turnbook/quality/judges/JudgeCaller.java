package dev.turnbook.quality.judges;

import dev.turnbook.quality.models.ModelFailure;
import dev.turnbook.quality.models.ModelReply;
import dev.turnbook.quality.models.Models;
import dev.turnbook.quality.models.TokenBudgets;
import dev.turnbook.shared.score.Score;
import org.springframework.stereotype.Component;

/** Makes one call of a judge, settles its tokens and stores its verdict. */
@Component
record JudgeCaller(
    Models models,
    TokenBudgets budgets,
    VerdictWriter verdicts,
    Judgements judgements,
    JudgeProgress progress,
    CallFailures failures) {
  void make(JudgeCall call) throws InterruptedException {
    Judge judge = call.judge();
    Assessment assessment = call.assessment();
    Score verdict;
    try {
      verdict = assessment.read(ask(call), judge, call.probability());
    } catch (ModelFailure failure) {
      failures.note(call, failure);
      return;
    }
    boolean stored =
        verdicts.post(
            judge.caller(),
            assessment.conversation(),
            verdict,
            () -> judgements.markJudged(call.row(), assessment.conversationVersion()));
    if (!stored) {
      failures.notePassing(call.row(), "Some of the conversation was deleted while it was judged");
    }
    progress.noteSuccess(judge.id());
  }

  /** A call that may have been billed, but gave no count, keeps its whole reservation. */
  private ModelReply ask(JudgeCall call) throws ModelFailure, InterruptedException {
    Assessment assessment = call.assessment();
    try {
      ModelReply reply =
          models.ask(
              call.judge().workspace(),
              assessment.version().definition().integration(),
              assessment.request());
      if (reply.tokens().total() > 0) {
        budgets.settle(call.reservation(), reply.tokens().total());
      }
      return reply;
    } catch (ModelFailure failure) {
      failure
          .tokens()
          .filter(tokens -> tokens.total() > 0 || failure.kind() != ModelFailure.Kind.BAD_ANSWER)
          .ifPresent(tokens -> budgets.settle(call.reservation(), tokens.total()));
      throw failure;
    }
  }
}
