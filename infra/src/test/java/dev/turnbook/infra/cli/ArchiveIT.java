package dev.turnbook.infra.cli;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.application.settings.Release;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.JarProcess;
import dev.turnbook.infra.support.PageClient;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The release archive, unpacked away from the checkout in a path with a space. */
class ArchiveIT {
  private static final String NAME = "turnbook-" + Release.VERSION;

  /** Hides the compiler and the JDK's other tools, which a plain Java runtime lacks. */
  private static final String RUNTIME_MODULES =
      "java.se,jdk.crypto.ec,jdk.httpserver,jdk.management,jdk.unsupported,jdk.zipfs";

  private static Path unpacked;

  @TempDir Path folder;

  @BeforeAll
  static void unpack(@TempDir Path elsewhere) throws IOException, InterruptedException {
    Path target = Files.createDirectory(elsewhere.resolve("with space"));
    Process tar =
        new ProcessBuilder("tar", "-xzf", "target/" + NAME + ".tar.gz", "-C", target.toString())
            .start();
    assertThat(tar.waitFor()).isZero();
    unpacked = target.resolve(NAME);
  }

  @Test
  void throughASymlinkItServesATracedAndImportedChat() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), unpacked.resolve("turnbook"));
    try (JarProcess server = launch(link, "serve")) {
      Path keyFile = Path.of(server.awaitOutput("admin key is in (.+?), which"));
      Api api = server.awaitServer(Files.readString(keyFile).strip());

      api.send(aTurn("chat", "question", "answer"));
      api.importMessages("chat", user("question")).ok();

      JsonNode conversation = api.read("chat");
      assertThat(Chats.texts(conversation)).containsExactly("question");
      assertThat(conversation.path("turns")).hasSize(1);
      assertThat(api.get("/audit/verify").ok().path("ok").asBoolean()).isTrue();
    }
  }

  @Test
  void itsDemoShowsTheWebApp() throws IOException {
    try (JarProcess demo = launch(unpacked.resolve("turnbook"), "demo")) {
      Api api = new Api(URI.create(demo.awaitOutput("Address +(\\S+)\\n")), null);
      Api.Reply signIn = PageClient.signedOut(api).get(demo.awaitOutput("Open +(\\S+) "));

      assertThat(PageClient.after(api, signIn).get("/app/conversations").text())
          .contains("chat-repair");
    }
  }

  @Test
  void itHoldsTheManualTheExampleTheUnitAndANoticeOfEveryBundledLibrary() throws IOException {
    assertThat(List.of("README.md", "CHANGELOG.md", "docs", "systemd/turnbook.service"))
        .allSatisfy(name -> assertThat(unpacked.resolve(name)).exists());
    assertThat(unpacked.resolve("examples/refund-agent").toFile().list())
        .contains("agent.js", "package.json", "package-lock.json", ".npmrc")
        .doesNotContain("node_modules");
    Path notices = unpacked.resolve("notices");
    List<String> listedJars =
        Pattern.compile("\\([\\w.-]+:([\\w.-]+):([\\w.-]+) - ")
            .matcher(Files.readString(notices.resolve("THIRD-PARTY.txt")))
            .results()
            .map(library -> "%s-%s.jar".formatted(library.group(1), library.group(2)))
            .toList();

    try (ZipFile jar = new ZipFile(unpacked.resolve("lib/turnbook.jar").toFile())) {
      assertThat(
              jar.stream()
                  .map(entry -> Path.of(entry.getName()).getFileName().toString())
                  .filter(name -> name.endsWith(".jar"))
                  .filter(name -> !isOwnModule(name)))
          .isNotEmpty()
          .isSubsetOf(listedJars);
    }
    assertThat(notices)
        .isDirectoryRecursivelyContaining("glob:**/tomcat-embed-core-*/META-INF/NOTICE");
  }

  private static boolean isOwnModule(String jar) {
    return Files.exists(Path.of("..", jar.replace("-" + Release.VERSION + ".jar", ""), "pom.xml"));
  }

  private JarProcess launch(Path launcher, String command) throws IOException {
    return new JarProcess(
        List.of(launcher.toString(), command),
        folder,
        Map.of(
            "JAVA_HOME",
            System.getProperty("java.home"),
            "JAVA_OPTS",
            "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=%s --limit-modules %s"
                .formatted(folder, RUNTIME_MODULES)));
  }
}
