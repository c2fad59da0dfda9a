package dev.turnbook.cli.runner;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * How a test ended.
 *
 * @param reasons why it did not pass, a line each, with users' text as it is
 * @param page absent if the server has not ended the result
 */
record TestOutcome(
    PlannedTest test, State state, List<String> reasons, Duration took, @Nullable String page) {

  enum State {
    PASSED,
    FAILED,
    UNDECIDED,
    ERROR;

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** From a result that the server has ended. */
  static TestOutcome of(PlannedTest test, JsonNode result, Duration took, String page) {
    State state =
        Stream.of(State.values())
            .filter(each -> each.label().equals(result.path("state").asString()))
            .findFirst()
            .orElse(State.ERROR);
    List<String> reasons = new ArrayList<>();
    if (result.hasNonNull("error")) {
      reasons.add(result.path("error").asString());
    }
    for (JsonNode finding : result.path("findings")) {
      if (!finding.path("state").asString().equals(State.PASSED.label())) {
        reasons.add(describe(finding));
      }
    }
    if (result.path("wordsDeleted").asBoolean(false)) {
      reasons.add("Its turns and findings have expired or were erased.");
    } else if (state == State.UNDECIDED && reasons.isEmpty()) {
      reasons.add("The case has no assertions.");
    }
    if (result.hasNonNull("firstWrongTurn")) {
      reasons.add("First wrong turn: " + result.path("firstWrongTurn").asInt());
    }
    return new TestOutcome(test, state, reasons, took, page);
  }

  /** A test that the server did not end. */
  static TestOutcome lost(PlannedTest test, String cause, Duration took) {
    return new TestOutcome(test, State.ERROR, List.of(cause), took, null);
  }

  /** The reasons, and where to see more. */
  List<String> details() {
    return Stream.concat(reasons.stream(), Stream.ofNullable(page)).toList();
  }

  private static String describe(JsonNode finding) {
    return "%s: %s%s. %s"
        .formatted(
            finding.path("description").asString(),
            finding.path("state").asString(),
            finding.hasNonNull("turn") ? " in turn " + finding.path("turn").asInt() : "",
            finding.path("detail").asString());
  }
}
