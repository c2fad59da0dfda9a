package dev.turnbook.infra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of the audit's page as they stand, against the jar. */
class AuditPageIT {
  /** What the page leaves out, and its ids and times. */
  private static final Pattern VARYING =
      Pattern.compile("([0-9a-f]{4})?…|\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z");

  @TempDir Path folder;

  @Test
  void theCommandsPrintWhatThePageShows() throws IOException, InterruptedException {
    String page = Files.readString(Path.of("../docs/guides/audit.md"));

    String output = run(blocks(page, "sh"));

    assertThat(output)
        .containsPattern(
            blocks(page, "text")
                .lines()
                .filter(line -> !line.equals("…"))
                .map(AuditPageIT::pattern)
                .collect(Collectors.joining("\n(?s:.*?)")));
  }

  private String run(String script) throws IOException, InterruptedException {
    List.of("curl", "jq").forEach(program -> Programs.find(program, List.of()));
    Path launcher =
        Files.writeString(
            folder.resolve("turnbook"),
            "#!/bin/sh\nexec \"$JAVA_HOME/bin/java\" -XX:TieredStopAtLevel=1 -jar \"$JAR\" \"$@\"\n");
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
    Path log = folder.resolve("output");
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    var environment = builder.environment();
    environment.keySet().removeIf(name -> name.startsWith("TURNBOOK_"));
    environment.put("TURNBOOK_PORT", String.valueOf(Programs.freePort()));
    environment.put("TURNBOOK_GRPC_PORT", "0");
    environment.put("TMPDIR", folder.toString());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("JAR", Path.of("target/turnbook.jar").toAbsolutePath().toString());
    Process shell = builder.start();
    try {
      shell.waitFor(5, TimeUnit.MINUTES);
    } finally {
      shell.descendants().forEach(ProcessHandle::destroyForcibly);
      shell.destroyForcibly();
    }
    return Files.readString(log);
  }

  private static String blocks(String page, String language) {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(page)
        .results()
        .map(block -> block.group(1))
        .collect(Collectors.joining());
  }

  private static String pattern(String line) {
    return Stream.of(VARYING.split(line, -1))
        .map(Pattern::quote)
        .collect(Collectors.joining(".*?"));
  }
}
