package dev.turnbook.webapp.runs;

import dev.turnbook.quality.runs.Run;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import org.jspecify.annotations.Nullable;

/** The addresses of runs, results and comparisons. */
public final class RunLinks {
  static final String RUNS = Links.ROOT + "/runs";
  static final String RESULTS = Links.ROOT + "/results";
  public static final String COMPARE = RUNS + "/compare";

  private RunLinks() {}

  public static String suite(Run run) {
    return Links.ROOT + "/suites/" + run.suiteId();
  }

  public static String run(String id) {
    return RUNS + '/' + id;
  }

  public static String result(String id) {
    return RESULTS + '/' + id;
  }

  /** Opens a result at a turn, and there at a step if one is given. */
  public static String turn(String result, int turn, @Nullable String spanId) {
    return PageQuery.NONE
            .with("turn", Integer.toString(turn))
            .with("span", spanId)
            .on(result(result))
        + "#turn-"
        + turn;
  }

  public static String comparison(String a, String b) {
    return PageQuery.NONE.with("a", a).with("b", b).on(COMPARE);
  }
}
