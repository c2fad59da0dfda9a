package dev.turnbook.cli.commands;

import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.shared.failure.OperatorError;
import java.io.IOException;
import java.net.http.HttpHeaders;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;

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

  /** Returns the headers of the server's answer. */
  HttpHeaders download(ApiClient api, TableRequest request) {
    return api.download(request.path(), partial);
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
