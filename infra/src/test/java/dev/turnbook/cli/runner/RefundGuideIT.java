package dev.turnbook.cli.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.JarProcess;
import dev.turnbook.infra.support.Programs;
import dev.turnbook.infra.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of docs/guides/test-your-agent.md with the jar and the example agent. */
class RefundGuideIT {
  private static final Path ROOT = Path.of("..");

  /** Notes each command that fails, and ends the agent however the commands end. */
  private static final String PRELUDE =
      """
      trap 'echo "[exit $?]"' ERR
      trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
      """;

  /** A time or an id, where the guide shows output. */
  private static final Pattern VARYING = Pattern.compile("\\d+\\.\\d s|…");

  @TempDir Path folder;
  private final Api api = TestServer.shared().newWorkspace();

  @Test
  void aBadChatBecomesARedAndThenAGreenRun() throws IOException {
    Stream.of("bash", "curl", "jq", "node", "npm").forEach(name -> Programs.find(name, List.of()));
    layOutAsInTheArchive();
    String agentPort = Integer.toString(Programs.freePort());
    String guide =
        Files.readString(ROOT.resolve("docs/guides/test-your-agent.md"))
            .replace("http://127.0.0.1:4318", api.url().toString())
            .replace(":8700", ":" + agentPort);
    Map<String, String> settings =
        Map.of(
            "TURNBOOK_URL",
            api.url().toString(),
            "TURNBOOK_KEY",
            api.key(),
            "AGENT_PORT",
            agentPort,
            "JAVA_HOME",
            System.getProperty("java.home"),
            "JAVA_OPTS",
            "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
            "npm_config_prefer_offline",
            "true");

    String output;
    String script = PRELUDE + String.join("", blocks(guide, "sh"));
    try (JarProcess shell = new JarProcess(List.of("bash", "-c", script), folder, settings)) {
      assertThat(shell.exitCode()).as(shell::output).isZero();
      output = shell.output();
    }

    assertThat(blocks(guide, "text"))
        .isNotEmpty()
        .allSatisfy(shown -> assertThat(output).containsPattern(pattern(shown)));
    assertThat(output).containsOnlyOnce("[exit ").containsSubsequence("Run 1", "[exit 1]", "Run 2");
    assertThat(folder.resolve("reports/turnbook.xml"))
        .content()
        .contains("tests=\"1\" failures=\"0\" errors=\"0\"");
    assertThat(api.listed("")).containsExactly("chat-77");
    assertThat(api.listed("signal=unbacked-claim&agentVersion=1")).containsExactly("chat-77");
  }

  @Test
  void aSignalStopsTheRun() throws IOException {
    String file = "{\"name\":\"shop\",\"cases\":[{\"script\":[\"Hi\"]}]}";
    String suite = api.post("/suites/load", file).ok().at("/suite/id").asString();
    Map<String, String> settings =
        Map.of("TURNBOOK_URL", api.url().toString(), "TURNBOOK_KEY", api.key());
    try (var agent = new StandInAgent((request, exchange) -> new CountDownLatch(1).await());
        var command = new JarProcess(folder, settings, "test", suite, "--agent", agent.url())) {
      await().until(() -> !agent.requests.isEmpty());
      command.stop();
    }
    assertThat(api.call("GET", "/suites/" + suite + "/runs").ok().at("/items/0/state").asString())
        .isEqualTo("stopped");
  }

  private void layOutAsInTheArchive() throws IOException {
    Files.createDirectories(folder.resolve("examples/refund-agent"));
    Files.copy(
        ROOT.resolve("turnbook"), folder.resolve("turnbook"), StandardCopyOption.COPY_ATTRIBUTES);
    for (String name : List.of("agent.js", "package.json", "package-lock.json", ".npmrc")) {
      String file = "examples/refund-agent/" + name;
      Files.copy(ROOT.resolve(file), folder.resolve(file));
    }
    Files.createSymbolicLink(
        Files.createDirectory(folder.resolve("lib")).resolve("turnbook.jar"),
        Path.of("target/turnbook.jar").toAbsolutePath());
  }

  private static List<String> blocks(String guide, String language) {
    return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
        .matcher(guide)
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  private static String pattern(String shown) {
    return VARYING.splitAsStream(shown).map(Pattern::quote).collect(Collectors.joining(".+"));
  }
}
