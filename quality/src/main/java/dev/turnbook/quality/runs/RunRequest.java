package dev.turnbook.quality.runs;

import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.quality.suites.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for a run. Without {@code caseIds}, it takes all the suite's cases. */
public record RunRequest(@Nullable String label, int trials, @Nullable List<String> caseIds) {
  private static final int MAX_TRIALS = 100;

  public static RunRequest read(byte[] json) {
    JsonBody body = JsonBody.parse(json, "label", "trials", "caseIds");
    return new RunRequest(
        body.has("label") ? Names.read(body, "label") : null,
        body.has("trials") ? body.integer("trials", 1, MAX_TRIALS) : 1,
        body.has("caseIds") ? body.texts("caseIds") : null);
  }
}
