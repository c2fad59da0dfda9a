package dev.turnbook.webapp.suites;

import dev.turnbook.quality.suites.Suite;
import dev.turnbook.quality.suites.TestCase;
import dev.turnbook.webapp.page.Links;

/** The addresses of suites and cases. */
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
}
