package dev.turnbook.infra.cli;

import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.application.settings.Environment;
import java.io.Console;
import java.io.PrintWriter;

/** Hands the first admin key to the operator without leaving it in a log. */
final class FirstAdminKey {
  /** In the data folder. Turnbook writes this file and never reads it. */
  static final String FILE = "admin-key";

  private FirstAdminKey() {}

  static void handOver(String key, Environment environment, DataFolder folder, PrintWriter out) {
    if (hasTerminal() && !isInContainer(environment)) {
      out.println("Admin key, shown only this once: " + key);
      return;
    }
    folder.write(FILE, key);
    out.printf(
        "The admin key is in %s, which only its owner can read. Store the key, then delete that file.%n",
        folder.file(FILE));
  }

  /** A container's output is logged even when it has a terminal. */
  private static boolean isInContainer(Environment environment) {
    return environment.get("container").isPresent()
        || environment.get("KUBERNETES_SERVICE_HOST").isPresent();
  }

  /** Java 22 to 24 give a console to redirected output too, and tell by a method that 17 lacks. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean hasTerminal() {
    Console console = System.console();
    try {
      return console != null
          && (Runtime.version().feature() < 22
              || (boolean) Console.class.getMethod("isTerminal").invoke(console));
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }
}
