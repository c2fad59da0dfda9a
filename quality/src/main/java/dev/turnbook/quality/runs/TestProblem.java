package dev.turnbook.quality.runs;

/**
 * Why a test cannot go on or be decided, through no fault of the agent. It quotes no conversation.
 */
final class TestProblem extends Exception {
  private static final long serialVersionUID = 1;

  TestProblem(String detail) {
    super(detail, null, false, false);
  }

  String detail() {
    return String.valueOf(getMessage());
  }
}
