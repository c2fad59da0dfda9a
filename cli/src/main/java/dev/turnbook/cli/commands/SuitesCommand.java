package dev.turnbook.cli.commands;

import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.cli.suites.RunWords;
import dev.turnbook.cli.suites.SuiteClient;
import dev.turnbook.cli.suites.SuiteFormat;
import dev.turnbook.shared.failure.OperatorError;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
    name = "suites",
    description = "List, export and load suites, and compare their runs.",
    subcommands = {
      SuitesCommand.Listing.class,
      SuitesCommand.Export.class,
      SuitesCommand.Load.class,
      SuitesCommand.Runs.class,
      SuitesCommand.Compare.class
    })
public final class SuitesCommand {

  /** A command about one suite. */
  abstract static class OnSuite extends AdminCommand {
    @Parameters(index = "0", paramLabel = "SUITE", description = "Its name or id.")
    String nameOrId = "";

    abstract void run(SuiteClient suites, SuiteClient.Suite suite);

    @Override
    final void run(ApiClient api) {
      SuiteClient suites = new SuiteClient(api);
      run(suites, suites.find(nameOrId));
    }
  }

  @Command(name = "list", description = "List the suites: id, number of cases and name.")
  static final class Listing extends AdminCommand {
    @Override
    void run(ApiClient api) {
      for (SuiteClient.Suite suite : new SuiteClient(api).all()) {
        printRow(suite.id(), Integer.toString(suite.cases()), suite.name());
      }
    }
  }

  @Command(name = "export", description = "Write a suite as a file.")
  static final class Export extends OnSuite {
    @Parameters(
        index = "1",
        arity = "0..1",
        paramLabel = "FILE",
        description = "YAML, or JSON if named .json. Default: YAML on standard output.")
    @Nullable Path file;

    @Option(
        names = "--as-scripts",
        description = "Copy conversations' messages into the file, where no erasure reaches them.")
    boolean asScripts;

    @Override
    void run(SuiteClient suites, SuiteClient.Suite suite) {
      JsonNode exported = suites.export(suite, asScripts);
      if (file == null) {
        out().print(SuiteFormat.yaml(exported));
      } else {
        SuiteFormat.write(exported, file);
        out()
            .printf(
                "Wrote %s to %s.%n", Terminal.count(exported.path("cases").size(), "case"), file);
      }
    }
  }

  @Command(name = "load", description = "Add a file's cases to its suite, or replace them by name.")
  static final class Load extends AdminCommand {
    @Parameters(paramLabel = "FILE", description = "YAML, or JSON if named .json.")
    Path file = Path.of("");

    @Option(names = "--prune", description = "Delete the suite's cases that the file lacks.")
    boolean prune;

    @Override
    void run(ApiClient api) {
      SuiteClient.Loaded loaded = new SuiteClient(api).load(file, prune);
      out().println(loaded.notice());
      loaded.leftOut().forEach(each -> err().println(each.notice()));
    }
  }

  @Command(
      name = "runs",
      description = "List a suite's runs, newest first: number, start, state, tests and label.")
  static final class Runs extends OnSuite {
    @Override
    void run(SuiteClient suites, SuiteClient.Suite suite) {
      for (JsonNode run : suites.runs(suite)) {
        printRow(
            run.path("number").asString(),
            run.path("startedAt").asString(),
            run.path("state").asString(),
            RunWords.tally(run.path("tests")),
            run.path("label").stringValue(""));
      }
    }
  }

  @Command(name = "compare", description = "Compare two runs of a suite, case by case.")
  static final class Compare extends OnSuite {
    @Parameters(
        index = "1..*",
        paramLabel = "A B",
        hideParamSyntax = true,
        description = "Two runs' numbers. Default: the last two.")
    List<Integer> numbers = new ArrayList<>();

    @Override
    void run(SuiteClient suites, SuiteClient.Suite suite) {
      if (!numbers.isEmpty() && numbers.size() != 2) {
        throw new OperatorError("Give two runs' numbers, or none for the last two.");
      }
      List<JsonNode> runs = suites.runs(suite);
      if (runs.size() < 2) {
        throw new OperatorError(
            "The suite %s has %s, and comparing needs two."
                .formatted(suite.quoted(), Terminal.count(runs.size(), "run")));
      }
      String a = id(numbers.isEmpty() ? runs.get(1) : numbered(runs, numbers.get(0)));
      String b = id(numbers.isEmpty() ? runs.get(0) : numbered(runs, numbers.get(1)));
      RunWords.comparison(suites.api().get("/runs/%s/compare/%s".formatted(a, b)))
          .forEach(out()::println);
      out().println(suites.api().page("/runs/compare?a=%s&b=%s".formatted(a, b)));
    }

    private static JsonNode numbered(List<JsonNode> runs, int number) {
      return runs.stream()
          .filter(run -> run.path("number").asInt() == number)
          .findFirst()
          .orElseThrow(
              () ->
                  new OperatorError(
                      "The suite has no run %d. \"suites runs\" lists them.".formatted(number)));
    }

    private static String id(JsonNode run) {
      return ApiClient.escape(run.path("id").asString());
    }
  }
}
