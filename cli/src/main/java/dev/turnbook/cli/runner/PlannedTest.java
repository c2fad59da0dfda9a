package dev.turnbook.cli.runner;

import dev.turnbook.cli.client.ApiClient;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** One trial of one case. {@code name} has the trial's number if the run has several. */
record PlannedTest(String resultId, String name) {

  static List<PlannedTest> of(JsonNode run) {
    boolean repeated = run.path("trials").asInt() > 1;
    List<PlannedTest> tests = new ArrayList<>();
    for (JsonNode each : run.path("cases")) {
      for (JsonNode result : each.path("results")) {
        String trial = repeated ? " (trial %d)".formatted(result.path("trial").asInt()) : "";
        tests.add(
            new PlannedTest(result.path("id").asString(), each.path("name").asString() + trial));
      }
    }
    return tests;
  }

  String path() {
    return "/results/" + ApiClient.escape(resultId);
  }
}
