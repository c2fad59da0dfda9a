package dev.turnbook.cli.commands;

import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.query.export.ExportFormat;
import dev.turnbook.query.export.ExportTable;
import dev.turnbook.shared.failure.OperatorError;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A file that gets its name only once it is whole. Closing removes what is unfinished. */
final class TableFile implements AutoCloseable {
  private final Path target;
  private final Path partial;

  TableFile(Path target) {
    if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw new OperatorError(target + " exists. Remove it, or name another.");
    }
    this.target = target;
    try {
      partial = Files.createTempFile(target.toAbsolutePath().getParent(), ".turnbook-", ".partial");
    } catch (IOException e) {
      throw unwritable(e);
    }
    partial.toFile().deleteOnExit();
  }

  void download(
      ApiClient api, ExportTable table, ExportFormat format, Map<String, String> filters) {
    Map<String, String> query = new TreeMap<>(filters);
    query.putAll(Map.of("table", table.label(), "format", format.label(), "consistent", "true"));
    api.download(
        query.entrySet().stream()
            .map(
                entry ->
                    ApiClient.escape(entry.getKey()) + '=' + ApiClient.escape(entry.getValue()))
            .collect(Collectors.joining("&", "/export?", "")),
        partial);
  }

  /** Returns what to tell the user. */
  String publish() {
    try (var file = FileChannel.open(partial, StandardOpenOption.WRITE)) {
      file.force(true);
      Files.move(partial, target);
      return String.format(Locale.ROOT, "Wrote %s (%,d bytes).", target, file.size());
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  @Override
  public void close() {
    try {
      Files.deleteIfExists(partial);
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private OperatorError unwritable(IOException e) {
    return new OperatorError("%s cannot be written: %s".formatted(target, e), e);
  }
}
