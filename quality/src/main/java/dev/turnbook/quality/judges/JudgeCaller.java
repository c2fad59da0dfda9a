package dev.turnbook.quality.judges;

import dev.turnbook.quality.models.BudgetedModels;
import dev.turnbook.quality.models.ModelFailure;
import dev.turnbook.quality.models.ModelReply;
import dev.turnbook.shared.score.Score;
import org.springframework.stereotype.Component;

/** Makes one call of a judge, settles its tokens and stores its verdict. */
@Component
record JudgeCaller(
    BudgetedModels models,
    VerdictWriter verdicts,
    Judgements judgements,
    JudgeProgress progress,
    CallFailures failures) {
  void make(JudgeCall call) throws InterruptedException {
    Judge judge = call.judge();
    Assessment assessment = call.assessment();
    Score verdict;
    try {
      ModelReply reply =
          models.ask(
              judge.workspace(),
              assessment.version().definition().integration(),
              assessment.request(),
              call.reservation());
      verdict = assessment.read(reply, judge, call.probability());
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
}
