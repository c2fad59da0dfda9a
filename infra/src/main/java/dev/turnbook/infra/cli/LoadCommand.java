package dev.turnbook.infra.cli;

import dev.turnbook.infra.client.ApiClient;
import dev.turnbook.infra.files.FileRecord;
import dev.turnbook.infra.files.RecordSink;
import dev.turnbook.infra.settings.Settings;
import dev.turnbook.shared.failure.OperatorError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Loads files into a running server, going on past whatever is refused. */
abstract class LoadCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "A file to load; it may be gzipped, as .gz.")
  List<Path> files = List.of();

  @Option(
      names = "--url",
      description = "The server. Default: TURNBOOK_URL, else from TURNBOOK_HOST and TURNBOOK_PORT.")
  @Nullable String url;

  @Option(
      names = "--key",
      description = "An ingest key. Default: TURNBOOK_KEY, else TURNBOOK_ADMIN_KEY.")
  @Nullable String key;

  /** Loads one record, and throws a {@link Refusal} for what is not taken. */
  abstract void load(Path file, FileRecord record, ApiClient api);

  abstract void read(Path file, RecordSink sink) throws IOException;

  /** What was loaded so far, in words. */
  abstract String tally();

  @Override
  public final Integer call() {
    ApiClient api = new ApiClient(url(), key());
    LoadReport report = new LoadReport(out(), err(), this::tally);
    try {
      for (Path file : files) {
        report.load(file, sink -> read(file, sink), record -> load(file, record, api));
      }
    } finally {
      report.finish();
    }
    return report.isClean() ? 0 : 1;
  }

  private String url() {
    Settings settings = Settings.from(environment());
    return Optional.ofNullable(url)
        .or(() -> environment().get("TURNBOOK_URL"))
        .orElseGet(() -> settings.url(settings.port()).toString());
  }

  private String key() {
    return Optional.ofNullable(key)
        .or(() -> environment().get("TURNBOOK_KEY"))
        .or(() -> environment().get("TURNBOOK_ADMIN_KEY"))
        .orElseThrow(
            () ->
                new OperatorError(
                    "No key. Set TURNBOOK_KEY to a key of the server, or give --key."));
  }
}
