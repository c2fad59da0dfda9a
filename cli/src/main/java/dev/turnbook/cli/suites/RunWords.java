package dev.turnbook.cli.suites;

import dev.turnbook.application.terminal.Terminal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Puts the API's runs, and their figures and comparisons, into words for a terminal. */
public final class RunWords {
  private static final MathContext COST_DIGITS = new MathContext(3);

  private RunWords() {}

  /** Such as "Run 3 (new prompt)". */
  public static String title(JsonNode run) {
    String label = Terminal.inert(run.path("label").stringValue(""));
    return "Run " + run.path("number").asInt() + (label.isEmpty() ? "" : " (" + label + ")");
  }

  /** Such as "2 passed, 1 failed", from the API's counts of tests. */
  public static String tally(JsonNode tests) {
    return tally(
        tests.path("passed").asInt(),
        tests.path("failed").asInt(),
        tests.path("undecided").asInt(),
        tests.path("errors").asInt(),
        tests.path("unfinished").asInt());
  }

  public static String tally(int passed, int failed, int undecided, int errors, int unfinished) {
    return Stream.of(
            passed + " passed",
            failed == 0 ? "" : failed + " failed",
            undecided == 0 ? "" : undecided + " undecided",
            errors == 0 ? "" : Terminal.count(errors, "error"),
            unfinished == 0 ? "" : unfinished + " unfinished")
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(", "));
  }

  /** The flaky cases and the figures that a run has. */
  public static List<String> summary(JsonNode report) {
    List<String> lines = new ArrayList<>();
    for (JsonNode each : report.path("cases")) {
      if (each.path("verdict").asString().equals("flaky")) {
        lines.add("Flaky: %s (%s)".formatted(name(each), tally(each.path("tests"))));
      }
    }
    JsonNode figures = report.path("figures");
    if (figures.hasNonNull("latencyP50Ms")) {
      lines.add(
          "Replies: median %s, 95th percentile %s"
              .formatted(
                  millis(figures.path("latencyP50Ms")), millis(figures.path("latencyP95Ms"))));
    }
    JsonNode usage = figures.path("usage");
    if (usage.hasNonNull("cost")) {
      lines.add(
          "Cost: %s for %s, %s a test%s"
              .formatted(
                  dollars(usage.path("cost")),
                  Terminal.count(figures.path("traced").asInt(), "traced test"),
                  dollars(figures.path("costPerTest")),
                  unpriced(usage.path("unpricedCalls").asLong())));
    }
    if (figures.hasNonNull("tokensPerTest")) {
      lines.add("Tokens: %s a traced test".formatted(figures.path("tokensPerTest").asString()));
    }
    return lines;
  }

  /** The cases that still pass are only counted. */
  public static List<String> comparison(JsonNode comparison) {
    List<String> lines = new ArrayList<>();
    for (JsonNode run : List.of(comparison.path("a"), comparison.path("b"))) {
      lines.add(title(run) + ": " + tally(run.path("tests")));
    }
    int stillPassing = 0;
    for (JsonNode pair : comparison.path("cases")) {
      String change = pair.path("change").asString().replace('-', ' ');
      boolean edited = pair.path("edited").asBoolean(false);
      if (change.equals("still passing") && !edited) {
        stillPassing++;
      } else {
        lines.add(
            "%-13s  %s: %s -> %s%s"
                .formatted(
                    change,
                    name(pair),
                    trials(pair.path("a")),
                    trials(pair.path("b")),
                    edited ? " (the case was edited)" : ""));
      }
    }
    if (stillPassing > 0) {
      lines.add("still passing  " + Terminal.count(stillPassing, "case"));
    }
    JsonNode shared = comparison.path("shared");
    if (shared.path("cases").asInt() > 0) {
      lines.add(
          "In the %s that both runs played:"
              .formatted(Terminal.count(shared.path("cases").asInt(), "case")));
      change("Median reply", shared, "latencyP50Ms", RunWords::millis).ifPresent(lines::add);
      change("95th percentile", shared, "latencyP95Ms", RunWords::millis).ifPresent(lines::add);
      change("Cost a test", shared, "costPerTest", RunWords::dollars).ifPresent(lines::add);
      change("Tokens a test", shared, "tokensPerTest", JsonNode::asString).ifPresent(lines::add);
    }
    return lines;
  }

  private static Optional<String> change(
      String label, JsonNode shared, String figure, Function<JsonNode, String> words) {
    List<JsonNode> sides = List.of(shared.path("a").path(figure), shared.path("b").path(figure));
    if (sides.stream().noneMatch(JsonNode::isNumber)) {
      return Optional.empty();
    }
    return Optional.of(
        sides.stream()
            .map(side -> side.isNumber() ? words.apply(side) : "unknown")
            .collect(Collectors.joining(" -> ", "  " + label + ": ", "")));
  }

  private static String trials(JsonNode ranCase) {
    if (!ranCase.isObject()) {
      return "not run";
    }
    return ranCase.path("results").size() == 1
        ? ranCase.path("verdict").asString()
        : tally(ranCase.path("tests"));
  }

  private static String name(JsonNode ranCase) {
    return Terminal.inert(ranCase.path("name").asString());
  }

  private static String unpriced(long calls) {
    return calls == 0 ? "" : ", leaving out " + Terminal.count(calls, "unpriced call");
  }

  private static String millis(JsonNode figure) {
    return figure.asInt() + " ms";
  }

  private static String dollars(JsonNode figure) {
    return "$" + figure.decimalValue().round(COST_DIGITS).stripTrailingZeros().toPlainString();
  }
}
