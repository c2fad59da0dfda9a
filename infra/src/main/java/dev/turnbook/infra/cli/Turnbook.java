package dev.turnbook.infra.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.turnbook.application.settings.Environment;
import dev.turnbook.application.settings.Release;
import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.cli.commands.BackfillCommand;
import dev.turnbook.cli.commands.CheckpointCommand;
import dev.turnbook.cli.commands.ExportCommand;
import dev.turnbook.cli.commands.ImportCommand;
import dev.turnbook.cli.commands.InspectCommand;
import dev.turnbook.cli.commands.KeysCommand;
import dev.turnbook.cli.commands.MonitorCommand;
import dev.turnbook.cli.commands.PricesCommand;
import dev.turnbook.cli.commands.RebuildCommand;
import dev.turnbook.cli.commands.ReplayCommand;
import dev.turnbook.cli.commands.RootCommand;
import dev.turnbook.cli.commands.SendCommand;
import dev.turnbook.cli.commands.SuitesCommand;
import dev.turnbook.cli.commands.TestCommand;
import dev.turnbook.cli.commands.WorkspacesCommand;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.failure.Refusal;
import java.io.PrintWriter;
import java.nio.file.FileSystemException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The jar's entry point. */
@Command(
    name = "turnbook",
    description = "The system of record for AI agents' conversations.",
    subcommands = {
      ServeCommand.class,
      DemoCommand.class,
      ImportCommand.class,
      SendCommand.class,
      BackfillCommand.class,
      MonitorCommand.class,
      InspectCommand.class,
      ExportCommand.class,
      ReplayCommand.class,
      TestCommand.class,
      SuitesCommand.class,
      BackupCommand.class,
      RestoreCommand.class,
      CheckpointCommand.class,
      VerifyCommand.class,
      KeysCommand.class,
      WorkspacesCommand.class,
      PricesCommand.class,
      RebuildCommand.class,
      MigrateCommand.class
    })
public final class Turnbook implements RootCommand {
  @CommandLine.Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @CommandLine.Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private final Environment environment;

  private Turnbook(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Environment environment() {
    return environment;
  }

  public static void main(String[] arguments) {
    CommandLine command = commandLine(new Environment(System.getenv()));
    int exitCode = command.execute(arguments);
    // These writers flush by themselves only on println and printf.
    command.getOut().flush();
    command.getErr().flush();
    System.exit(exitCode);
  }

  public static CommandLine commandLine(Environment environment) {
    CommandLine root = new CommandLine(new Turnbook(environment));
    requireNonNull(root.getSubcommands().get("keys"))
        .addSubcommand(new ResetAdminCommand())
        .addSubcommand(new RotateSecretCommand());
    root.getCommandSpec().version("turnbook " + Release.VERSION);
    return root.setExpandAtFiles(false)
        .setOut(new PrintWriter(System.out, true, UTF_8))
        .setErr(new PrintWriter(System.err, true, UTF_8))
        .setExecutionExceptionHandler(Turnbook::explain);
  }

  private static int explain(Exception failure, CommandLine command, CommandLine.ParseResult parsed)
      throws Exception {
    int exitCode = command.getCommandSpec().exitCodeOnExecutionException();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof OperatorError) {
        command.getErr().println("turnbook: " + cause.getMessage());
        return exitCode;
      }
      if (cause instanceof Refusal refusal) {
        command.getErr().println("turnbook: " + Terminal.inert(refusal.detail()));
        return exitCode;
      }
      if (cause instanceof FileSystemException) {
        command.getErr().println("turnbook: A file cannot be used: " + cause);
        return exitCode;
      }
    }
    if (Failures.isOutage(failure)) {
      command.getErr().println("turnbook: A store is unavailable: " + Failures.describe(failure));
      return exitCode;
    }
    throw failure;
  }
}
