package dev.turnbook.infra.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The built jar as a process of its own, in a working folder away from the project. */
public final class JarProcess implements AutoCloseable {
  private final Process process;
  private final Path log;

  public JarProcess(Path folder, Map<String, String> settings, String... arguments)
      throws IOException {
    this(javaCommand(folder, arguments), folder, settings);
  }

  private static List<String> javaCommand(Path folder, String... arguments) throws IOException {
    Path jar = folder.resolve("turnbook.jar");
    if (!Files.exists(jar)) {
      Files.copy(Path.of("target/turnbook.jar"), jar);
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:MetaspaceSize=256m",
                "-Djava.io.tmpdir=" + folder,
                "-jar",
                "turnbook.jar"));
    command.addAll(List.of(arguments));
    return command;
  }

  /** Runs a command that starts the jar, such as the launcher. */
  public JarProcess(List<String> command, Path folder, Map<String, String> settings)
      throws IOException {
    log = Files.createTempFile(folder, "output", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("TURNBOOK_"));
    builder.environment().put("TURNBOOK_PORT", "0");
    builder.environment().put("TURNBOOK_GRPC_PORT", "0");
    builder.environment().putAll(settings);
    process = builder.start();
  }

  public String output() {
    try {
      return Files.readString(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits for output that matches, and returns its first group. */
  public String awaitOutput(String regex) {
    Pattern pattern = Pattern.compile(regex);
    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> !process.isAlive() || pattern.matcher(output()).find());
    Matcher found = pattern.matcher(output());
    assertThat(found.find()).as(this::output).isTrue();
    return found.group(1);
  }

  public Api awaitServer(String key) {
    return new Api(URI.create(awaitOutput("listening on (\\S+),")), key);
  }

  public int exitCode() {
    return process.onExit().orTimeout(2, TimeUnit.MINUTES).join().exitValue();
  }

  /** As Ctrl-C does. */
  public void stop() {
    process.destroy();
    exitCode();
  }

  /** As {@code kill -9} does. */
  @Override
  public void close() {
    process.destroyForcibly();
    exitCode();
  }
}
