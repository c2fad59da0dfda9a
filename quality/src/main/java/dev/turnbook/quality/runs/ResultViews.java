package dev.turnbook.quality.runs;

import dev.turnbook.command.testtrace.marks.TestMarkStore;
import dev.turnbook.query.conversation.testtrace.TestQueries;
import dev.turnbook.query.price.WorkspacePrices;
import java.util.List;
import org.springframework.stereotype.Component;

/** Joins a stored result to its test's traces as they are now, so late ones show too. */
@Component
public final class ResultViews {
  private final ResultStore results;
  private final TestQueries tests;
  private final TestMarkStore marks;
  private final WorkspacePrices prices;

  ResultViews(ResultStore results, TestQueries tests, TestMarkStore marks, WorkspacePrices prices) {
    this.results = results;
    this.tests = tests;
    this.marks = marks;
    this.prices = prices;
  }

  public ResultView read(String workspace, String id) {
    ResultStore.Stored result = results.require(workspace, id);
    ResultStore.Outline outline = result.outline();
    return new ResultView(
        id,
        result.runId(),
        result.suiteId(),
        result.testCase(),
        outline.trial(),
        outline.state(),
        result.words().error(),
        outline.firstWrongTurn() == 0 ? null : outline.firstWrongTurn(),
        result.wordsDeleted(),
        result.words().findings(),
        turns(workspace, id, result.words().exchanges()),
        tests.usage(workspace, id, prices.of(workspace)).orElse(null));
  }

  List<TestTurn> turns(String workspace, String id, List<Exchange> exchanges) {
    return exchanges.isEmpty()
        ? List.of()
        : TestTurn.align(
            exchanges,
            tests.turns(workspace, id).stream()
                // A chat with the agent's own id may also have other tests' turns, or a real
                // user's.
                .filter(
                    turn ->
                        turn.inOwnChat()
                            || turn.outline().traceIds().stream()
                                .allMatch(trace -> marks.isMarked(workspace, trace, id)))
                .map(TestTurn.Traced::of)
                .toList());
  }
}
