package dev.turnbook.api.export;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.infra.cli.Commands;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.query.export.ExportTable;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ExportTest {
  private static final List<String> FORMULAS =
      List.of("=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\n=1", "＝1", "'quoted");
  private static final String AWKWARD = "größe 订单 😀 \"quoted\", and\r\na second\u2028line";
  private static final Api api = TestServer.shared().newWorkspace();

  @TempDir Path folder;

  @BeforeAll
  static void fill() {
    TestSpan root = aTurn("built", "q", "a").with("channel", "web");
    api.send(
        root,
        root.tool("lookup"),
        root.child("chat")
            .with("gen_ai.operation.name", "chat")
            .with("gen_ai.usage.input_tokens", 164)
            .with("gen_ai.usage.cost", "0.25"),
        aTurn("built", "r", "b").atMinute(1).failing("boom").with("channel", "phone"));
    String scores = "/conversations/" + api.read("built").path("id").asString() + "/scores";
    api.post(scores, "{\"name\": \"solved\", \"label\": \"no\", \"explanation\": \"secret\"}").ok();
    api.post(
            scores, "{\"name\": \"tone\", \"value\": 0.5, \"traceId\": \"" + root.traceId() + "\"}")
        .ok();
    api.post(
            "/conversations",
            """
            {"externalId": "declined", "messages": [
              {"role": "assistant", "parts": [{"type": "tool_call", "id": "c1", "name": "pay", "arguments": {}}]},
              {"role": "tool", "parts": [{"type": "tool_call_response", "id": "c1", "response": {"error": "declined"}}]}]}
            """)
        .ok();
    api.importMessages("formulas", FORMULAS.stream().map(Chats::user).toArray(Message[]::new)).ok();
    api.importWith(
            "awkward",
            Map.of("metadata", Map.of("half", "\uD83D")),
            user(AWKWARD),
            assistant("half \uD83D nul \0"))
        .ok();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ndjson", "csv", "parquet"})
  void duckDbFindsWhatTheApiShows(String format) throws Exception {
    List<JsonNode> shown = api.listed("").stream().map(api::read).toList();
    List<JsonNode> turns =
        shown.stream().flatMap(each -> each.path("turns").valueStream()).toList();
    assertThat(turns).hasSize(2);
    Map<String, Integer> counts =
        Map.of(
            "conversations", shown.size(),
            "messages", shown.stream().mapToInt(each -> each.path("messages").size()).sum(),
            "turns", turns.size(),
            "steps", turns.stream().mapToInt(turn -> turn.path("steps").size()).sum());
    for (var count : counts.entrySet()) {
      assertThat(query("SELECT count(*) FROM %s", count.getKey(), format))
          .as(count.getKey())
          .containsExactly(count.getValue().toString());
    }
    assertThat(
            query(
                "SELECT concat_ws(' ', input_tokens + 1, cost * 2, NOT failed, epoch_ms(started_at::TIMESTAMPTZ)) FROM %s WHERE turn_index = 0",
                "turns", format))
        .containsExactly(
            "165 0.5 true "
                + Instant.parse(turns.get(0).path("startedAt").asString()).toEpochMilli());
    assertThat(query("SELECT input ->> 'order' FROM %s WHERE name = 'lookup'", "steps", format))
        .containsExactly("7");
    assertThat(
            query(
                "SELECT text FROM %s WHERE external_id = 'awkward' ORDER BY message_index",
                "messages", format))
        .containsExactly(AWKWARD, "half \uFFFD nul " + (format.equals("csv") ? '\uFFFD' : '\0'));
    assertThat(
            query(
                "SELECT metadata ->> 'half' FROM %s WHERE external_id = 'awkward'",
                "conversations", format))
        .containsExactly("\uFFFD");
    assertThat(
            query(
                "SELECT text FROM %s WHERE external_id = 'formulas' ORDER BY message_index",
                "messages", format))
        .isEqualTo(
            FORMULAS.stream().map(text -> format.equals("csv") ? "'" + text : text).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"ndjson", "csv", "parquet"})
  void hasScoresEventsLabelsAndImportedErrors(String format) throws Exception {
    assertThat(
            query(
                "SELECT concat_ws(' ', turn_index, name, value * 2, label::TEXT IS NULL, source) FROM %s",
                "scores", format))
        .containsExactly("0 tone 1.0 true api", "solved false api");
    assertThat(query("SELECT concat_ws(' ', channel, error) FROM %s", "turns", format))
        .containsExactly("web", "phone boom");
    assertThat(query("SELECT tool_errors FROM %s WHERE tool_errors <> '[]'", "messages", format))
        .containsExactly("[{\"id\":\"c1\",\"name\":\"pay\",\"error\":\"declined\"}]");
    String history = "/conversations/" + api.read("built").path("id").asString() + "/history";
    assertThat(
            query(
                "SELECT concat_ws(' ', version, type, hash) FROM %s",
                "events&externalId=built", format))
        .hasSizeGreaterThan(4)
        .isEqualTo(
            api.get(history)
                .ok()
                .path("items")
                .valueStream()
                .map(
                    event ->
                        Stream.of("version", "type", "hash")
                            .map(field -> event.path(field).asString())
                            .collect(Collectors.joining(" ")))
                .toList());
  }

  @Test
  void eventsHoldNoUserContent() {
    assertThat(api.get("/export?table=events").text())
        .contains("transcript-imported", "score-recorded")
        .doesNotContain("awkward", "größe", "declined", "secret", "solved", "boom");
  }

  @ParameterizedTest
  @EnumSource(ExportTable.class)
  void anEmptyTableHasTheDocumentedColumns(ExportTable chosen) throws Exception {
    String table = chosen.label();
    String section =
        Files.readString(Path.of("../docs/reference/export.md"))
            .split("### " + table + "\n", 2)[1]
            .split("\n#", 2)[0];
    List<String> documented =
        section
            .lines()
            .filter(line -> line.startsWith("| `"))
            .flatMap(line -> Pattern.compile("\\w+").matcher(line.split("\\|", -1)[1]).results())
            .map(MatchResult::group)
            .toList();
    for (String format : List.of("csv", "parquet")) {
      assertThat(
              query(
                  "SELECT column_name FROM (DESCRIBE FROM %s)",
                  chosen == ExportTable.ISSUES
                      ? table + "&to=2000-01-01"
                      : table + "&externalId=none&changedSince=start",
                  format))
          .isEqualTo(documented);
    }
  }

  @Test
  void aRowIsOneLineAndExcelIsToldOfUtf8() {
    assertThat(api.get("/export?table=messages&externalId=awkward").text().split("\\R")).hasSize(2);
    assertThat(api.get("/export?table=turns&format=csv").text())
        .startsWith("\uFEFFconversation_id,")
        .contains(",164,0,0,0,0.25,0,0,");
  }

  @Test
  void aTinyCostHasNoExponent() {
    Api cheap = TestServer.shared().newWorkspace();
    cheap.send(aTurn("chat", "q", "a").with("gen_ai.usage.cost", "0.0000001"));

    assertThat(cheap.get("/export?table=turns&format=csv").text()).contains(",0.0000001,0,");
  }

  @Test
  void takesTheListsFiltersNowAndInThePast() {
    for (String time : List.of("", "&asOf=9999-01-01T00:00:00Z")) {
      for (String filter :
          List.of(
              "failed=true",
              "source=imported",
              "from=2026-12-30T09:00:01Z",
              "to=2026-12-30T09:00:01Z")) {
        assertThat(exported(api, filter + time))
            .as(filter)
            .containsExactlyInAnyOrderElementsOf(api.listed(filter));
      }
    }
    assertThat(
            Stream.of(
                "",
                "table=x",
                "table=turns&format=xls",
                "table=turns&failed=x",
                "table=turns&asOf=x"))
        .map(query -> api.get("/export?" + query).refusal().substring(0, 8))
        .containsExactly("400 tabl", "400 tabl", "400 form", "400 fail", "400 asOf");
  }

  @Test
  void aMaskedTimeIsAbsent() {
    Api masking = TestServer.shared().newWorkspace();
    masking
        .call(
            "PUT",
            "/masking",
            "{\"patterns\":[{\"name\":\"year\",\"regex\":\"1899\"}]}".getBytes(UTF_8))
        .ok();
    masking
        .post(
            "/conversations",
            """
            {"externalId": "chat", "messages": [
              {"role": "user", "timestamp": "2026-03-03 11:00:00+01:00", "parts": [{"type": "text", "content": "q"}]},
              {"role": "user", "timestamp": "1899-03-03T10:00:00Z", "parts": [{"type": "text", "content": "r"}]}]}
            """)
        .ok();
    assertThat(masking.get("/export?table=messages").text().lines())
        .map(line -> Json.OWN.readTree(line).path("sent_at").toString())
        .containsExactly("\"2026-03-03T10:00:00.000000Z\"", "null");
  }

  @Test
  void goesOnPastAPage() {
    Api many = TestServer.shared().newWorkspace();
    many.send(
        IntStream.range(0, 210)
            .mapToObj(i -> aTurn("chat" + i, "q", "a"))
            .toArray(TestSpan[]::new));
    assertThat(List.of(exported(many, ""), exported(many, "asOf=9999-01-01T00:00:00Z")))
        .allSatisfy(chats -> assertThat(chats).hasSize(210).doesNotHaveDuplicates());
  }

  @Test
  void replayGivesTheTablesOfThatTime() throws IOException {
    Api changing = TestServer.shared().newWorkspace();
    TestSpan root = aTurn("replaced", "q", "built");
    root.with("gen_ai.evaluation.name", "tone").with("gen_ai.evaluation.score.value", 1);
    TestSpan early = root.tool("early").failing("timed out");
    changing.send(root, early, titleOf("replaced"), aTurn("withdrawn", "q", "a"));
    String replaced = changing.read("replaced").path("id").asString();
    changing.post("/conversations/" + replaced + "/comments", "{\"text\":\"Read\"}").ok();
    String erased = changing.importMessages("erased", user("secret")).ok().path("id").asString();
    String then = changing.read("erased").path("updatedAt").asString();
    changing.call("DELETE", "/conversations/" + erased).ok();
    Map<String, List<String>> tables = new HashMap<>();
    for (String table : DuckDb.conversationTables()) {
      tables.put(table, changing.get("/export?table=" + table).text().lines().toList());
    }
    changing.send(root.tool("late"), aTurn("new", "q", "a"));
    changing.importMessages("replaced", user("other")).ok();
    changing.call("PUT", "/tests/withdrawn").ok();

    assertThat(run(changing, "replay", "--until", then, "--out", folder.resolve("then")))
        .endsWith("exit 0");

    for (var table : tables.entrySet()) {
      assertThat(Files.readAllLines(folder.resolve("then/" + table.getKey() + ".ndjson")))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(table.getValue());
    }
    assertThat(changing.listed("")).containsExactlyInAnyOrder("replaced", "new");
  }

  @Test
  void theCommandTakesFiltersAndReplacesNothing() throws IOException {
    Path file = folder.resolve("failed.csv");
    assertThat(run(api, "export", "turns", "--out", file, "--filter", "faild=true"))
        .contains("faild")
        .endsWith("exit 1");
    assertThat(folder).isEmptyDirectory();
    assertThat(run(api, "export", "conversations", "--out", file, "--filter", "failed=true"))
        .endsWith("exit 0");
    assertThat(run(api, "export", "turns", "--out", file)).contains("exists").endsWith("exit 1");
    assertThat(Files.readAllLines(file)).hasSize(2).last().asString().contains(",\"built\",");
  }

  @Test
  void aFailureLeavesNothingThatLooksWhole(@TempDir Path data) {
    try (TestServer server = new TestServer(data)) {
      Api broken = server.admin();
      List<String> ids =
          Stream.of("one", "two")
              .map(
                  chat ->
                      broken
                          .importMessages(chat, user("x".repeat(50_000)))
                          .ok()
                          .path("id")
                          .asString())
              .sorted()
              .toList();
      broken.get("/stats").ok();
      server.execute("UPDATE payload SET data = salt WHERE conversation_id = ?", ids.get(1));
      String path = "/export?table=messages&asOf=9999-01-01T00:00:00Z&format=";

      assertThatThrownBy(() -> broken.get(path + "ndjson")).hasCauseInstanceOf(IOException.class);
      assertThatThrownBy(() -> broken.get(path + "csv")).hasCauseInstanceOf(IOException.class);
      // Its first row group has not been sent yet, so it can still be refused.
      assertThat(broken.get(path + "parquet").refusal()).startsWith("500 Turnbook failed");
      assertThat(
              run(
                  broken,
                  "export",
                  "messages",
                  "--filter",
                  "asOf=9999-01-01T00:00:00Z",
                  "--out",
                  folder.resolve("m")))
          .contains("cut off")
          .endsWith("exit 1");
      assertThat(folder).isEmptyDirectory();
    }
  }

  private static TestSpan titleOf(String chat) {
    return TestSpan.aSpan("generate_title")
        .with("gen_ai.operation.name", "chat")
        .with("gen_ai.conversation.id", chat);
  }

  private static String run(Api server, Object... arguments) {
    return Commands.run(
        Map.of("TURNBOOK_URL", server.url().toString(), "TURNBOOK_KEY", server.key()), arguments);
  }

  private static List<String> exported(Api from, String filters) {
    return from.get("/export?table=conversations" + (filters.isEmpty() ? "" : '&' + filters))
        .text()
        .lines()
        .map(line -> Json.OWN.readTree(line).path("external_id").asString())
        .toList();
  }

  /** The first column of DuckDB's answer, with the exported file in the place of %s. */
  private List<String> query(String sql, String table, String format)
      throws IOException, SQLException {
    Api.Reply reply = api.get("/export?table=" + table + "&format=" + format);
    assertThat(reply.status()).as(reply::text).isEqualTo(200);
    Path file = Files.write(folder.resolve("table." + format), reply.body());
    try (DuckDb duckDb = new DuckDb()) {
      return duckDb.texts(sql.replace("%s", "'" + file + "'"));
    }
  }
}
