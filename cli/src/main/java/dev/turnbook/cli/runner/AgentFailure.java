package dev.turnbook.cli.runner;

/** Why an agent gave no reply. It makes a test an error, and not a failure. */
final class AgentFailure extends Exception {
  private static final long serialVersionUID = 1;

  AgentFailure(String cause) {
    super(cause, null, false, false);
  }
}
