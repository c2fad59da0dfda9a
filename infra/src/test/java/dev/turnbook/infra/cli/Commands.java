package dev.turnbook.infra.cli;

/** Runs the command line against a server, for tests in other packages. */
public final class Commands {
  private Commands() {}

  /** The exit code, a space, and all that was printed. */
  public static String run(Api api, String... arguments) {
    StringWriter printed = new StringWriter();
    PrintWriter out = new PrintWriter(printed);
    int exitCode =
        Turnbook.commandLine(new Environment(Map.of("TURNBOOK_URL", api.url().toString(), "TURNBOOK_KEY", api.key())))
            .setOut(out).setErr(out).execute(arguments);
    return exitCode + " " + printed;
  }
}
