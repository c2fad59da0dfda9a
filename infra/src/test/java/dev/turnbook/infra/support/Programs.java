package dev.turnbook.infra.support;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** Finds and runs the database servers' and the browser's programs. */
public final class Programs {
  private Programs() {}

  /** Looks on PATH, then in the other folders. Without it a test is skipped, or fails in CI. */
  public static Path find(String name, List<Path> otherFolders) {
    return ifInstalled(name, otherFolders)
        .orElseGet(
            () -> {
              String message = name + " is not on PATH; .ci/run shows how to install it";
              return "true".equals(System.getenv("CI"))
                  ? Assertions.fail(message)
                  : Assumptions.abort(message);
            });
  }

  static Optional<Path> ifInstalled(String name, List<Path> otherFolders) {
    return Stream.concat(
            Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .map(Path::of),
            otherFolders.stream())
        .map(folder -> folder.resolve(name).toAbsolutePath())
        .filter(program -> Files.isRegularFile(program) && Files.isExecutable(program))
        .findFirst();
  }

  public static int freePort() {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
