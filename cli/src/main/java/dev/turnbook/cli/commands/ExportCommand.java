package dev.turnbook.cli.commands;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.query.export.ChangedSince;
import dev.turnbook.query.export.ExportFormat;
import dev.turnbook.query.export.ExportTable;
import dev.turnbook.query.parameters.RawParameters;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Save a table of a running server as a file.")
public final class ExportCommand extends AdminCommand {
  @Parameters(
      paramLabel = "TABLE",
      completionCandidates = Tables.class,
      description = "One of ${COMPLETION-CANDIDATES}.")
  String table = "";

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The file to make. Default: TABLE.FORMAT. An existing one is never replaced.")
  @Nullable Path file;

  @Option(
      names = "--format",
      description = "ndjson, csv or parquet. Default: the extension of --out, else ndjson.")
  @Nullable String format;

  @Option(
      names = "--filter",
      paramLabel = "NAME=VALUE",
      description =
          "A filter of the list of conversations, such as failed=true. Repeat it for more.")
  Map<String, String> filters = new HashMap<>();

  @Option(
      names = "--changed-since",
      paramLabel = "CURSOR",
      description =
          "Only the conversations that changed after a cursor, or after 'start'. Prints the next cursor.")
  @Nullable String changedSince;

  /** The tables' names, for the help. */
  static final class Tables implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Arrays.stream(ExportTable.values()).map(ExportTable::label).iterator();
    }
  }

  @Override
  void run(ApiClient api) {
    ExportTable chosen = ExportTable.parse(table);
    ExportFormat form =
        format != null
            ? ExportFormat.parse(format)
            : Arrays.stream(ExportFormat.values())
                .filter(
                    each ->
                        String.valueOf(file).toLowerCase(Locale.ROOT).endsWith('.' + each.label()))
                .findFirst()
                .orElse(ExportFormat.NDJSON);
    Map<String, String> query = new HashMap<>(filters);
    if (changedSince != null) {
      query.put(ChangedSince.PARAMETER, changedSince);
    }
    try (TableFile saved =
        new TableFile(requireNonNullElse(file, Path.of(chosen.label() + '.' + form.label())))) {
      Optional<String> nextCursor =
          saved
              .download(api, new TableRequest(chosen, form, new RawParameters(query)))
              .firstValue(ChangedSince.NEXT_CURSOR_HEADER);
      // A cursor goes to standard output alone, for a script to take.
      (nextCursor.isPresent() ? err() : out()).println(saved.publish());
      nextCursor.ifPresent(out()::println);
    }
  }
}
