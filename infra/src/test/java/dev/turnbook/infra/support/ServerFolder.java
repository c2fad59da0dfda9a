package dev.turnbook.infra.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.springframework.util.FileSystemUtils;

/** The temporary folder that a database server runs in, with the log of its programs. */
final class ServerFolder {
  private final Path path;

  ServerFolder(String name) {
    try {
      path = Files.createTempDirectory("turnbook-" + name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path path() {
    return path;
  }

  Process start(List<String> command) {
    try {
      return new ProcessBuilder(command)
          .directory(path.toFile())
          .redirectErrorStream(true)
          .redirectOutput(ProcessBuilder.Redirect.appendTo(path.resolve("log").toFile()))
          .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void run(List<String> command) {
    if (start(command).onExit().join().exitValue() != 0) {
      throw new IllegalStateException(command + " failed:\n" + endOfLog());
    }
  }

  /** Waits until the probe is true; its exceptions count as false. */
  void awaitReady(Process server, Callable<Boolean> probe) {
    await()
        .atMost(Duration.ofSeconds(60))
        .pollInterval(Duration.ofMillis(50))
        .ignoreExceptions()
        .until(() -> !server.isAlive() || probe.call());
    if (!server.isAlive()) {
      throw new IllegalStateException("The server ended:\n" + endOfLog());
    }
  }

  void delete() {
    FileSystemUtils.deleteRecursively(path.toFile());
  }

  private String endOfLog() {
    try {
      String log = new String(Files.readAllBytes(path.resolve("log")), UTF_8);
      return log.substring(Math.max(0, log.length() - 4000));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
