package dev.turnbook.infra.cli;

import dev.turnbook.application.audit.BundleCheck;
import dev.turnbook.application.audit.Checkpoint;
import dev.turnbook.application.audit.Finding;
import dev.turnbook.application.audit.Verdict;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.cli.commands.Subcommand;
import dev.turnbook.infra.engines.OfflineVerifier;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    description =
        "Check the stores that the settings name for tampering, or check an evidence bundle.")
final class VerifyCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "An evidence bundle. Checking one needs no stores.")
  @Nullable Path bundle;

  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description =
          "A saved checkpoint. The log must still begin with what it covers; a bundle must have its key.")
  @Nullable Path checkpoint;

  @Override
  public Integer call() {
    Checkpoint saved = checkpoint == null ? null : Checkpoint.read(checkpoint);
    try (QuietLog quiet = new QuietLog()) {
      if (bundle != null) {
        BundleCheck.run(bundle, saved == null ? null : saved.publicKey(), out());
        return 0;
      }
      return report(OfflineVerifier.run(Settings.from(environment()), saved, out()));
    } catch (Finding.Broken broken) {
      return report(broken.finding());
    }
  }

  private int report(Verdict verdict) {
    if (verdict.broken() != null) {
      return report(verdict.broken());
    }
    out()
        .printf(
            "Intact: %s in %s, %s and %s.%n",
            Terminal.count(verdict.events(), "event"),
            Terminal.count(verdict.conversations(), "conversation"),
            Terminal.count(verdict.payloads(), "payload"),
            Terminal.count(verdict.checkpoints(), "checkpoint"));
    if (verdict.waiting() > 0) {
      out()
          .printf(
              "Not settled: payloads are gone from %s whose commands still wait for Axon Server. Check again.%n",
              Terminal.count(verdict.waiting(), "conversation"));
    }
    if (verdict.behind() > 0) {
      out()
          .printf(
              "The read model has yet to show the latest events of %s. Check again once it has.%n",
              Terminal.count(verdict.behind(), "conversation"));
    }
    return 0;
  }

  private int report(Finding finding) {
    out()
        .println(
            (finding.mayBeHarmless() ? "DIFFERENT: " : "BROKEN: ")
                + Terminal.inert(finding.toString()));
    return 1;
  }
}
