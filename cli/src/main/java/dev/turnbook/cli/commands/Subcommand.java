package dev.turnbook.cli.commands;

import static java.util.Objects.requireNonNull;

import dev.turnbook.application.settings.Environment;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Gives a command its environment and its output. The result is the exit code. */
public abstract class Subcommand implements Callable<Integer> {
  @Spec @Nullable CommandSpec spec;

  protected final Environment environment() {
    return ((RootCommand) requireNonNull(spec).root().userObject()).environment();
  }

  protected final PrintWriter out() {
    return requireNonNull(spec).commandLine().getOut();
  }

  protected final PrintWriter err() {
    return requireNonNull(spec).commandLine().getErr();
  }

  /** A signal ends the process, and the server's shutdown hook closes it in order. */
  protected static int stayUp() throws InterruptedException {
    new CountDownLatch(1).await();
    return 0;
  }
}
