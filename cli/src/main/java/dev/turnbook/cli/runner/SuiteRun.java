package dev.turnbook.cli.runner;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.base.Stopwatch;
import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.cli.suites.RunWords;
import dev.turnbook.cli.suites.SuiteClient;
import dev.turnbook.shared.failure.OperatorError;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Runs a suite against an agent, and prints each test as it ends.
 *
 * @param parallel how many chats the agent has at once
 * @param traceWait how long after a chat's last reply its traces may come
 */
public record SuiteRun(
    ApiClient api, Agent agent, int parallel, Duration traceWait, PrintWriter out) {

  /** Without {@code caseIds}, all the suite's cases are run. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Request(@Nullable String label, int trials, @Nullable List<String> caseIds) {}

  public RunOutcome run(SuiteClient.Suite suite, Request request) throws InterruptedException {
    JsonNode run = api.create(suite.path() + "/runs", request);
    String path = "/runs/" + ApiClient.escape(run.path("id").asString());
    List<PlannedTest> tests = PlannedTest.of(run);
    out.printf(
        "%s of %s: %s%n",
        RunWords.title(run), suite.quoted(), Terminal.count(tests.size(), "test"));
    Stopwatch watch = Stopwatch.createStarted();
    List<TestOutcome> ended = play(path, tests);
    RunOutcome outcome =
        new RunOutcome(suite.name(), run.path("startedAt").asString(), watch.elapsed(), ended);
    out.printf("%s in %s%n", outcome.tally(), seconds(outcome.took()));
    printFigures(path);
    out.println(api.page(path));
    return outcome;
  }

  /** Returns the outcomes in the order of the tests. */
  private List<TestOutcome> play(String path, List<PlannedTest> tests) throws InterruptedException {
    Map<PlannedTest, TestOutcome> ended = new HashMap<>();
    try (RunStopper stopper = RunStopper.watching(api, path);
        TestPipeline pipeline = new TestPipeline(api, agent, parallel, traceWait)) {
      tests.forEach(pipeline::add);
      while (ended.size() < tests.size()) {
        TestOutcome outcome = pipeline.nextToEnd();
        if (stopper.wasSignalled()) {
          throw new OperatorError("The run was stopped.");
        }
        ended.put(outcome.test(), outcome);
        print(outcome, ended.size(), tests.size());
      }
      if (ended.values().stream().allMatch(outcome -> outcome.page() != null)) {
        stopper.noteFinished();
      }
    }
    return tests.stream().map(test -> requireNonNull(ended.get(test))).toList();
  }

  private void print(TestOutcome outcome, int number, int total) {
    out.printf(
        "[%d/%d] %s: %s (%s)%n",
        number,
        total,
        outcome.state().label(),
        Terminal.inert(outcome.test().name()),
        seconds(outcome.took()));
    if (outcome.state() != TestOutcome.State.PASSED) {
      outcome.details().forEach(line -> out.println("  " + Terminal.inert(line)));
    }
  }

  /** The tests' outcomes stand even if the figures cannot be read. */
  private void printFigures(String path) {
    try {
      RunWords.summary(api.get(path + "?consistent=true")).forEach(out::println);
    } catch (OperatorError e) {
      out.println("The run's figures cannot be read. " + e.getMessage());
    }
  }

  private static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
  }
}
