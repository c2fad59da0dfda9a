package dev.turnbook.webapp.suites;

import dev.turnbook.quality.suites.Suites;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import dev.turnbook.webapp.page.FieldLabels;
import java.util.Map;

/** The field that names a suite, which is checked as the API checks it. */
final class SuiteName {
  private SuiteName() {}

  static String read(String typed) {
    return Suites.readName(Json.OWN.writeValueAsBytes(Map.of("name", typed)));
  }

  static String explain(Refusal refusal) {
    return FieldLabels.explain(refusal, Map.of("name", "Name")) + '.';
  }
}
