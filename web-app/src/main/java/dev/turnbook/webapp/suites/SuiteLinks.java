package dev.turnbook.webapp.suites;

import dev.turnbook.quality.runs.Run;
import dev.turnbook.quality.suites.Suite;
import dev.turnbook.quality.suites.TestCase;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;

/** The addresses of suites, cases and runs. */
public final class SuiteLinks {
  public static final String LIST = Links.ROOT + "/suites";
  public static final String PERSONAS = LIST + "/personas";
  public static final String LOAD = LIST + "/load";
  static final String ADD_CHAT = LIST + "/add-chat";

  private SuiteLinks() {}

  public static String suite(Suite suite) {
    return LIST + '/' + suite.id();
  }

  public static String testCase(Suite suite, TestCase testCase) {
    return suite(suite) + "/cases/" + testCase.id();
  }

  public static String newCase(Suite suite) {
    return suite(suite) + "/new-case";
  }

  public static String run(Run run) {
    return Links.ROOT + "/runs/" + run.id();
  }

  public static String comparison(Run older, Run newer) {
    return PageQuery.NONE.with("a", older.id()).with("b", newer.id()).on(comparison());
  }

  public static String comparison() {
    return Links.ROOT + "/runs/compare";
  }
}
