package dev.turnbook.infra.cli;

import dev.turnbook.application.settings.Environment;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the command line in this process. */
public final class Commands {
  private Commands() {}

  /** All that it printed, then the exit code. */
  public static String run(Map<String, String> environment, Object... arguments) {
    StringWriter out = new StringWriter();
    int exitCode =
        Turnbook.commandLine(new Environment(environment))
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(out))
            .execute(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    return out + "exit " + exitCode;
  }
}
