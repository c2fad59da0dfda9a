package dev.turnbook.quality.trials;

import dev.turnbook.quality.judges.Assessment;
import dev.turnbook.quality.judges.Judge;
import dev.turnbook.quality.judges.JudgeVersion;
import dev.turnbook.quality.models.ModelReply;
import dev.turnbook.quality.models.ModelRequest;
import dev.turnbook.quality.models.TokenBudgets;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.query.price.Prices;
import dev.turnbook.query.price.WorkspacePrices;
import dev.turnbook.shared.failure.Refusal;
import java.time.Clock;
import org.springframework.stereotype.Component;

/** Writes out each request of a trial and measures it. No model is called. */
@Component
public record Estimates(
    TrialChats chats,
    WindowReader windows,
    WorkspacePrices prices,
    TokenBudgets budgets,
    Clock clock) {
  /** English prose takes about this many, where a reservation assumes fewer. */
  private static final int LIKELY_BYTES_PER_TOKEN = 4;

  /** A few sentences and quotes, from a model that does not reason first. */
  private static final int LIKELY_OUTPUT_TOKENS = 300;

  public Estimate of(Judge judge, TrialRequest request) {
    TrialChats.Chosen chosen = chats.choose(judge.workspace(), request);
    JudgeVersion version = request.version();
    ModelReply.Tokens most = ModelReply.Tokens.NONE;
    int calls = 0;
    int shortened = 0;
    for (String id : chosen.ids()) {
      Assessment assessment;
      try {
        assessment = Assessment.of(windows.all(judge.workspace(), id), version);
      } catch (Refusal goneMeanwhile) {
        continue;
      }
      most = most.plus(assessment.request().most());
      calls++;
      shortened += assessment.chat().shortened().isPresent() ? 1 : 0;
    }
    ModelReply.Tokens likely =
        new ModelReply.Tokens(
            most.input() * ModelRequest.BYTES_PER_TOKEN / LIKELY_BYTES_PER_TOKEN,
            (long) calls * LIKELY_OUTPUT_TOKENS);
    Prices inForce = prices.of(judge.workspace());
    return new Estimate(
        version.number(),
        calls,
        chosen.reviewed(),
        shortened,
        Spending.of(inForce, version, calls, likely, clock.instant()),
        Spending.of(inForce, version, calls, most, clock.instant()),
        Math.max(0, judge.schedule().dailyTokens() - budgets.usedToday(judge.id())));
  }
}
