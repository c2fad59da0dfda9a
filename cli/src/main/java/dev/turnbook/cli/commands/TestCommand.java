package dev.turnbook.cli.commands;

import dev.turnbook.cli.runner.Agent;
import dev.turnbook.cli.runner.AgentHeaders;
import dev.turnbook.cli.runner.JUnitReport;
import dev.turnbook.cli.runner.RunOutcome;
import dev.turnbook.cli.runner.SuiteRun;
import dev.turnbook.cli.suites.SuiteClient;
import dev.turnbook.cli.suites.SuiteFormat;
import dev.turnbook.shared.failure.OperatorError;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "test",
    description = "Run a suite against an agent. The key needs the scope test.",
    exitCodeOnExecutionException = RunOutcome.INCONCLUSIVE,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Every test passed.",
      "1:A test failed.",
      "2:None failed, but one was an error or undecided, or the run could not be made."
    })
public final class TestCommand extends Subcommand {
  @Mixin ServerOptions server = new ServerOptions();

  @Parameters(
      paramLabel = "SUITE",
      description = "A suite's name or id, or a .yaml, .yml or .json file to load and run.")
  String suite = "";

  @Option(
      names = "--agent",
      required = true,
      paramLabel = "URL",
      description = "Where to post each message.")
  String agentUrl = "";

  @Option(names = "--junit", paramLabel = "FILE", description = "Write a report as JUnit XML.")
  @Nullable Path junit;

  @Option(names = "--trials", paramLabel = "N", description = "Run each case N times. Default: 1.")
  int trials = 1;

  @Option(names = "--parallel", paramLabel = "N", description = "Chats at once. Default: 4.")
  int parallel = 4;

  @Option(names = "--case", paramLabel = "NAME", description = "Run only this case. Repeatable.")
  List<String> caseNames = new ArrayList<>();

  @Option(names = "--label", paramLabel = "TEXT", description = "A name for the run.")
  @Nullable String label;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long one reply may take. Default: 60.")
  int timeoutSeconds = 60;

  @Option(
      names = "--wait",
      paramLabel = "SECONDS",
      description = "How long to wait for a chat's traces. Default: 20.")
  int waitSeconds = 20;

  @Option(
      names = "--header",
      paramLabel = "'NAME: VALUE'",
      description = "A header for the agent. Repeatable.")
  List<String> headers = new ArrayList<>();

  @Option(
      names = "--header-env",
      paramLabel = "NAME=VARIABLE",
      description = "A header whose value is in an environment variable. Repeatable.")
  List<String> headersFromEnvironment = new ArrayList<>();

  @Override
  public Integer call() throws InterruptedException {
    JUnitReport report = junit == null ? null : reserveReport(junit);
    requireInRange("--trials", trials, 1, 100);
    requireInRange("--parallel", parallel, 1, 64);
    requireInRange("--timeout", timeoutSeconds, 1, 3600);
    requireInRange("--wait", waitSeconds, 0, 600);
    Agent agent =
        new Agent(
            agentUrl,
            AgentHeaders.of(headers, headersFromEnvironment, environment()),
            Duration.ofSeconds(timeoutSeconds));
    SuiteClient suites = new SuiteClient(server.client(environment()));

    SuiteClient.Loaded loaded = SuiteFormat.isFileName(suite) ? load(suites) : null;
    SuiteClient.Suite found = loaded == null ? suites.find(suite) : loaded.suite();
    List<String> filed = loaded == null ? null : loaded.caseIds();
    List<String> caseIds = caseNames.isEmpty() ? filed : suites.caseIds(found, caseNames, filed);

    RunOutcome outcome =
        new SuiteRun(suites.api(), agent, parallel, Duration.ofSeconds(waitSeconds), out())
            .run(found, new SuiteRun.Request(label, trials, caseIds));
    if (report != null) {
      report.write(outcome, loaded != null && caseNames.isEmpty() ? loaded.leftOut() : List.of());
    }
    return outcome.exitCode();
  }

  private SuiteClient.Loaded load(SuiteClient suites) {
    SuiteClient.Loaded loaded = suites.load(Path.of(suite), false);
    out().println(loaded.notice());
    loaded.leftOut().forEach(each -> err().println(each.notice()));
    return loaded;
  }

  /** Reserving deletes the file, so a suite's file that is named by mistake is refused. */
  private static JUnitReport reserveReport(Path file) {
    if (SuiteFormat.isFileName(file.toString())) {
      throw new OperatorError("--junit names the XML file to write, such as report.xml.");
    }
    return JUnitReport.reserve(file);
  }

  private static void requireInRange(String option, int value, int min, int max) {
    if (value < min || value > max) {
      throw new OperatorError("%s must be from %d to %d.".formatted(option, min, max));
    }
  }
}
