package dev.turnbook.quality.runs;

import static java.util.Objects.requireNonNull;

import dev.turnbook.application.freshness.Freshness;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.command.privacy.masking.Masking;
import dev.turnbook.quality.suites.Assertion;
import dev.turnbook.quality.suites.CaseDefinition;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.shared.failure.Refusal;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Ends a test: checks what the runner reports, with the agent's traces, against the assertions. */
@Component
record TestChecks(
    ResultStore results,
    RunStore runs,
    ResultViews views,
    JudgeAssertions judges,
    Masking masking,
    Freshness freshness) {
  private static final int MAX_ERROR = 2000;

  /**
   * What a runner reports.
   *
   * @param error why the agent gave no reply
   * @param canWait whether the runner will ask again while traces are missing
   */
  record Report(List<Exchange> exchanges, @Nullable String error, boolean canWait) {
    static Report read(byte[] json) {
      JsonBody body = JsonBody.parse(json, "turns", "error", "canWait");
      return new Report(
          Exchange.readAll(body),
          body.has("error") ? body.text("error") : null,
          body.flag("canWait"));
    }
  }

  /** Leaves the test running if it waits for traces. A test that has ended stays as it is. */
  void check(String workspace, String id, Report report) throws InterruptedException {
    ResultStore.Stored result = results.require(workspace, id);
    if (result.outline().state().hasEnded()) {
      return;
    }
    UnaryOperator<String> mask = masking.ofTexts(workspace);
    List<Exchange> kept = report.exchanges.stream().map(exchange -> exchange.kept(mask)).toList();
    if (report.error != null) {
      end(
          result,
          new ResultWords(
              kept, List.of(), GroupKeys.shortened(mask.apply(report.error), MAX_ERROR)));
      return;
    }
    requirePlayed(result, kept);
    List<Assertion> assertions = result.testCase().definition().assertions();
    boolean needsTraces = assertions.stream().anyMatch(Assertion::needsTraces);
    if (needsTraces) {
      freshness.awaitAcknowledged();
    }
    List<TestTurn> turns = views.turns(workspace, id, kept);
    if (needsTraces && report.canWait && !turns.stream().allMatch(TestTurn::isSettled)) {
      return;
    }
    AssertionRules rules =
        new AssertionRules(
            turns,
            report.exchanges.stream().map(each -> requireNonNull(each.reply())).toList(),
            mask);
    Map<Assertion, Finding> judged = judges.check(workspace, assertions, turns);
    List<Finding> findings =
        assertions.stream()
            .map(
                each ->
                    judged.containsKey(each) ? requireNonNull(judged.get(each)) : rules.check(each))
            .toList();
    end(result, new ResultWords(kept, findings, null));
  }

  private void end(ResultStore.Stored result, ResultWords words) {
    results.end(result.id(), words);
    runs.noteHeard(result.runId());
  }

  private static void requirePlayed(ResultStore.Stored result, List<Exchange> exchanges) {
    if (result.outline().state() == ResultState.WAITING) {
      throw new Refusal(
          Refusal.Reason.CONFLICT, "The test has not begun; ask for its messages first");
    }
    CaseDefinition definition = result.testCase().definition();
    int most = definition.mostMessages();
    int fewest = definition.persona() == null ? most : 1;
    if (exchanges.size() < fewest
        || exchanges.size() > most
        || exchanges.stream().anyMatch(each -> each.reply() == null)) {
      throw Refusal.invalid(
          "Without an error, turns must have each of the test's messages with its reply");
    }
  }
}
