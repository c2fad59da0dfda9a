package dev.turnbook.api.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Programs;
import dev.turnbook.infra.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the recipes of the export's reference page. */
class ExportPageTest {
  private static final Path PAGE = Path.of("../docs/reference/export.md");

  @TempDir Path folder;

  @Test
  void theProjectionIsTheTestedOne() throws IOException {
    String source =
        Files.readString(Path.of("src/test/java/dev/turnbook/infra/axon/ImportsByActor.java"));
    String withoutClassComment = source.replaceFirst("(?s)/\\*\\*.*?\\*/\n", "");

    assertThat(codeBlock("A projection of your own", "java"))
        .contains("@Component\n")
        .satisfies(
            shown ->
                assertThat(shown.replaceAll("(@|import .*\\.)Component;?\n", ""))
                    .isEqualTo(withoutClassComment));
  }

  @Test
  void theScriptKeepsACopyEqualToAnExport() throws Exception {
    Api api = TestServer.shared().newWorkspace();
    RandomTraffic traffic = new RandomTraffic(api, 1);
    traffic.traceNewChats(20);
    traffic.importNewChats(3);
    traffic.postScores(5);
    assertThat(runScript(api)).isEqualTo("exit 0");
    assertThat(copy()).isEqualTo(exported(api));

    traffic.sendLateSpans();
    traffic.importKnownChats(4);
    traffic.postScores(5);
    traffic.erase(3);
    traffic.markAsTests(3);
    assertThat(runScript(api)).isEqualTo("exit 0");
    assertThat(copy()).isEqualTo(exported(api));

    assertThat(runScript(api)).isEqualTo("exit 0");
    assertThat(copy()).isEqualTo(exported(api));
    try (DuckDb duckDb = openCopy()) {
      assertThat(duckDb.texts(codeBlock("A copy in DuckDB", "sql"))).isNotEmpty();
    }
  }

  @Test
  void aRunThatFailsChangesNothingAndTheNextMakesUpForIt() throws Exception {
    Api api = TestServer.shared().newWorkspace();
    RandomTraffic traffic = new RandomTraffic(api, 2);
    traffic.traceNewChats(10);
    assertThat(runScript(api)).isEqualTo("exit 0");
    Map<String, List<String>> before = copy();
    traffic.sendLateSpans();
    traffic.erase(2);

    assertThat(runScript(api.withKey("unknown"))).contains("401").doesNotEndWith("exit 0");
    alterCopy("ALTER TABLE events RENAME actor TO breaks_the_last_table");
    assertThat(runScript(api)).contains("actor").doesNotEndWith("exit 0");
    alterCopy("ALTER TABLE events RENAME breaks_the_last_table TO actor");
    assertThat(copy()).isEqualTo(before);

    assertThat(runScript(api)).isEqualTo("exit 0");
    assertThat(copy()).isEqualTo(exported(api)).isNotEqualTo(before);
  }

  /** All that it printed, then the exit code. */
  private String runScript(Api api) throws IOException, InterruptedException {
    Programs.find("curl", List.of());
    Programs.find("duckdb", List.of());

    Files.writeString(folder.resolve("sync.sh"), codeBlock("A copy in DuckDB", "sh"));
    ProcessBuilder builder =
        new ProcessBuilder("sh", "sync.sh").directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().put("TURNBOOK_URL", api.url().toString());
    builder.environment().put("TURNBOOK_KEY", api.key());
    builder.environment().put("HOME", folder.toString());
    Process script = builder.start();
    script.getOutputStream().close();
    return new String(script.getInputStream().readAllBytes(), UTF_8) + "exit " + script.waitFor();
  }

  private DuckDb openCopy() throws SQLException {
    return new DuckDb(folder.resolve("turnbook.duckdb").toString());
  }

  private void alterCopy(String statement) throws SQLException {
    try (DuckDb duckDb = openCopy()) {
      duckDb.execute(statement);
    }
  }

  private Map<String, List<String>> copy() throws SQLException {
    try (DuckDb duckDb = openCopy()) {
      return rowsOf(duckDb);
    }
  }

  private Map<String, List<String>> exported(Api api) throws IOException, SQLException {
    try (DuckDb duckDb = DuckDb.ofExport(api, folder)) {
      return rowsOf(duckDb);
    }
  }

  private static Map<String, List<String>> rowsOf(DuckDb duckDb) throws SQLException {
    Map<String, List<String>> rows = new TreeMap<>();
    for (String table : DuckDb.conversationTables()) {
      rows.put(table, duckDb.texts("SELECT whole::TEXT FROM " + table + " whole ORDER BY 1"));
    }
    return rows;
  }

  /** The first block of a language after a heading. */
  private static String codeBlock(String heading, String language) throws IOException {
    Matcher block =
        Pattern.compile("(?s)## " + heading + "\n.*?```" + language + "\n(.*?)```")
            .matcher(Files.readString(PAGE));
    assertThat(block.find()).as(heading).isTrue();
    return block.group(1);
  }
}
