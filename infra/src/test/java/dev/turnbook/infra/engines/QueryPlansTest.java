package dev.turnbook.infra.engines;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.command.ingest.merge.HeldSpans;
import dev.turnbook.infra.sqlite.SqliteFile;
import dev.turnbook.infra.support.AgentChat;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.SqlLog;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.SuiteApi;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.Compression;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** No statement of a broad day's work may cost more as the store grows. */
class QueryPlansTest {
  /** These grow with the settings, or with work that is under way, and not with the content. */
  private static final Set<String> SMALL_TABLES =
      Set.of(
          "setting",
          "workspace",
          "api_key",
          "session",
          "member",
          "person_session",
          "masking",
          "retention",
          "integration",
          "subscription",
          "alert_rule",
          "alert_message",
          "issue_decision",
          "topic_run",
          "label_sets",
          "judge",
          "judge_version",
          "token_budget",
          "suite",
          "persona_model",
          "verification_run",
          "generation",
          "node",
          "inbox",
          "pending_command",
          "pending_sums",
          "progress",
          "origin",
          "stamp",
          "withheld_change",
          "totals",
          "set_aside",
          "flyway_schema_history");

  /** The beginnings of the statements whose job is to go through many rows. */
  private static final List<String> WHOLESALE =
      List.of(
          "SELECT COALESCE(SUM(new_spans), 0) FROM held_spans",
          "WITH RECURSIVE lanes",
          "SELECT cause, at, lower(hex(conversation_id)), count, user, agent_version FROM occurrence WHERE workspace = ? AND at",
          "UPDATE trace_part SET stage = 0 WHERE workspace = ?",
          "DELETE FROM full_trace",
          "SELECT COUNT(*) FROM generation_change",
          "UPDATE generation_change SET announced = FALSE",
          "DELETE FROM generation_change WHERE announced");

  /** A step of SQLite's that fixes no column, or only those that most rows share. */
  private static final Pattern WIDE_STEP =
      Pattern.compile(
          "(?:SCAN|SEARCH) (\\w+)(?: USING [^(]*)?(?: \\((?:(?:(?:workspace|stage)=\\?|[^= ]+[<>][^ ]+)(?: AND )?)+\\))?");

  private static final Pattern FIXED_COLUMN = Pattern.compile("(\\w+) = \\?");

  private static final int ROWS = 30_000;

  /** In PostgreSQL's units, where reading the narrowest table of {@link #ROWS} takes over 500. */
  private static final double MAX_COST = 300;

  /** For a statement that asks for many keys at once: three look-ups in an index. */
  private static final double MAX_COST_PER_VALUE = 26;

  /** The statements of a test's thread, and of the threads that descend from it. */
  private static final ThreadLocal<Set<String>> STARTED_BY_THIS_TEST =
      new InheritableThreadLocal<>();

  @TempDir Path folder;

  /** A store has no statistics, so its plans are the same at any size. */
  @Test
  void onSqlite() {
    Map<String, List<String>> wide = new TreeMap<>();
    Set<String> statements = work(Map.of()).keySet();
    try (var writeSide = SqliteFile.readOnly(folder.resolve("turnbook.db"));
        var readModel = SqliteFile.readOnly(folder.resolve("read-model.db"))) {
      for (String statement : statements) {
        List<String> plan = sqlitePlan(statement, writeSide, readModel);
        if (!stopsEarly(statement, plan.toString())
            && plan.stream().anyMatch(step -> isWide(step, plan))) {
          wide.put(statement, plan);
        }
      }
    }

    assertThat(wide).isEmpty();
  }

  @Test
  void onPostgres() {
    Map<String, String> settings = Stores.cluster();
    Map<String, Map<Integer, Object>> statements = work(settings);
    Map<String, Double> costly = new TreeMap<>();
    try (var database =
        new SingleConnectionDataSource(settings.get("TURNBOOK_DATABASE_URL"), true)) {
      JdbcClient sql = JdbcClient.create(database);
      sql
          .sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
          .query(String.class)
          .list()
          .stream()
          .filter(table -> !SMALL_TABLES.contains(table))
          .forEach(table -> fill(sql, table));
      sql.sql("ANALYZE").update();
      statements.forEach(
          (statement, values) -> {
            List<Object> all = new ArrayList<>();
            IntStream.rangeClosed(1, (int) statement.chars().filter(c -> c == '?').count())
                .forEach(number -> all.add(values.get(number)));
            String plan =
                sql.sql("EXPLAIN (FORMAT JSON) " + statement)
                    .params(all)
                    .query(String.class)
                    .single();
            double cost = Json.OWN.readTree(plan).at("/0/Plan/Total Cost").asDouble();
            if (cost > Math.max(MAX_COST, all.size() * MAX_COST_PER_VALUE)) {
              costly.put(statement, cost);
            }
          });
    }

    assertThat(costly).isEmpty();
  }

  private static List<String> sqlitePlan(
      String statement, DataSource writeSide, DataSource readModel) {
    try {
      return sqlitePlan(statement, writeSide);
    } catch (UncategorizedSQLException noSuchTable) {
      return sqlitePlan(statement, readModel);
    }
  }

  private static List<String> sqlitePlan(String statement, DataSource file) {
    return JdbcClient.create(file)
        .sql("EXPLAIN QUERY PLAN " + statement)
        .query((row, n) -> row.getString("detail"))
        .list();
  }

  /** A limit helps only if no rows are sorted first, or passed over for a fixed column's value. */
  private static boolean stopsEarly(String statement, String plan) {
    return (statement.contains("LIMIT") || statement.contains("MAX("))
        && !plan.contains("TEMP B-TREE")
        && FIXED_COLUMN
            .matcher(statement)
            .results()
            .allMatch(column -> plan.contains(column.group(1) + "=?"));
  }

  private static boolean isWide(String step, List<String> plan) {
    Matcher wide = WIDE_STEP.matcher(step);
    return wide.matches()
        && !SMALL_TABLES.contains(wide.group(1))
        && !plan.contains("CO-ROUTINE " + wide.group(1));
  }

  /** Rows of one workspace, none of them old enough to expire. */
  private static void fill(JdbcClient sql, String table) {
    List<String> values =
        sql.sql(
                "SELECT column_name, data_type, is_nullable FROM information_schema.columns WHERE table_schema = 'public' AND table_name = ? ORDER BY ordinal_position")
            .param(table)
            .query(
                (row, n) -> row.getBoolean(3) ? "NULL" : filler(row.getString(1), row.getString(2)))
            .list();
    sql.sql(
            "INSERT INTO %s SELECT %s FROM generate_series(1, %d) n"
                .formatted(table, String.join(", ", values), ROWS))
        .update();
  }

  private static String filler(String column, String type) {
    return switch (type) {
      case "text" -> column.equals("workspace") ? "'default'" : "md5(n::text)";
      case "bytea" -> "md5(n::text)::bytea";
      case "boolean" -> column.equals("announced") ? "TRUE" : "FALSE";
      case "bigint" -> column.endsWith("_at") ? "4e12 + n" : "1e6 + n";
      default -> "0";
    };
  }

  private Map<String, Map<Integer, Object>> work(Map<String, String> settings) {
    // Other tests' servers, on other engines, may still be working in this process.
    Set<String> own = ConcurrentHashMap.newKeySet();
    STARTED_BY_THIS_TEST.set(own);
    try (TestServer server = new TestServer(folder, settings);
        SqlLog log = new SqlLog(QueryPlansTest::noteIfOwn)) {
      Api api = server.admin();
      String id = write(server);
      read(api, id);
      runSuites(api, id);
      server.component(HeldSpans.class).newest("default", Long.MAX_VALUE, 50);
      delete(server, id);
      rebuild(api);
      Map<String, Map<Integer, Object>> statements = new TreeMap<>(log.statements());
      statements.keySet().retainAll(own);
      statements.keySet().removeIf(statement -> WHOLESALE.stream().anyMatch(statement::startsWith));
      assertThat(statements).hasSizeGreaterThan(80);
      return statements;
    } finally {
      STARTED_BY_THIS_TEST.remove();
    }
  }

  private static void noteIfOwn(String statement) {
    Optional.ofNullable(STARTED_BY_THIS_TEST.get()).ifPresent(own -> own.add(statement));
  }

  private static String write(TestServer server) {
    Api api = server.admin();
    TestSpan moved = aTurn(null, "q", "a").with("user.id", "u").withResource("session.id", "left");
    TestSpan late = aTurn("chat", "q", "a").with("user.id", "u");
    api.send(
        moved,
        late.tool("held"),
        aTurn(null, "q", "a").with("user.id", "u"),
        aTurn(null, "q", "a"));
    api.send(late, moved.tool("names it").with("session.id", "chat"));
    api.send(aTurn("tested", "q", "a").with("voxli_test_id", "test"));
    api.send(aTurn("failed", "q", "a").with("note", "expires first").failing("Timeout"));
    server.execute("INSERT INTO full_trace VALUES ('default', 'full')");
    for (String chat : List.of("long", "long", "other", "third")) {
      api.send(new AgentChat(chat, AgentChat.prose(1, 9000)).turn("question", 2));
    }
    server.execute(
        "INSERT INTO inbox (workspace, key_id, actor, received_at, size, failure, failed_at, data) VALUES ('default', 'k', 'k', 0, 1, 'test', 0, ?)",
        (Object)
            Compression.pack(
                TestSpan.request(List.of(late.tool("failed"), aTurn("other", "q", "a")))
                    .toByteArray()));
    api.send(Stream.generate(() -> aTurn("many", "q", "a")).limit(40).toArray(TestSpan[]::new));
    api.call("PUT", "/tests/registered").ok();
    api.importWith("other", Map.of("metadata", Map.of("a", 1)), user("q")).ok();
    api.importMessages("chat", user("first")).ok();
    String id = api.importWith("chat", Map.of("userId", "u"), user("q")).ok().path("id").asString();
    api.post("/conversations/" + id + "/scores", "{\"name\":\"good\",\"value\":1}").ok();
    api.get("/traces/" + late.traceId()).ok();
    return id;
  }

  private static void read(Api api, String id) {
    api.call("POST", "/audit/checkpoints").ok();
    String issue = api.get("/issues").ok().at("/items/0/id").asString();
    api.call("PATCH", "/issues/" + issue, "{\"state\":\"resolved\"}".getBytes(UTF_8)).ok();
    Stream.concat(
            Stream.of("", "?version=3", "/turns", "/history", "/diff?from=3", "/evidence")
                .map(part -> "/conversations/" + id + part),
            Stream.of(
                "/conversations?limit=1",
                "/conversations?userId=u&metadata.a=1",
                "/conversations?q=question",
                "/conversations?externalId=chat",
                "/changes",
                "/events",
                "/audit/imports",
                "/audit/verify",
                "/audit/access",
                "/tests",
                "/tests/test",
                "/analytics",
                "/failures",
                "/conversations?cause=" + issue,
                "/export?table=steps",
                "/erasures",
                "/audit/erasures",
                "/audit/erasures?reference=r",
                "/audit/erasures?actor=a",
                "/set-aside",
                "/integrations",
                "/subscriptions",
                "/alerts",
                "/rebuilds",
                "/keys",
                "/metrics",
                "/health/ready"))
        .forEach(path -> assertThat(api.call("GET", path).status()).as(path).isEqualTo(200));
  }

  /** Leaves a replay of the conversation for its erasure. */
  private static void runSuites(Api api, String id) {
    SuiteApi suite = SuiteApi.create(api);
    suite.chooseModel(
        api.post("/integrations", "{\"type\":\"openai\",\"apiKey\":\"unused\"}")
            .ok()
            .path("id")
            .asString(),
        10_000);
    suite.call("DELETE", "/personas/model", "").ok();
    String replay =
        suite
            .add("{'conversationId':'%s','assertions':[{'toolCalled':'look'}]}", id)
            .ok()
            .path("id")
            .asString();
    SuiteApi.Result result = suite.beginOne();
    assertThat(result.playTraced("a", "look").path("state").asString()).isEqualTo("passed");
    api.call("DELETE", "/tests/" + result.id());
    String run = "/runs/" + result.run();
    api.post("/suites/load", api.call("GET", suite.path() + "/file").text()).ok();
    api.call("GET", suite.path() + "/runs").ok();
    api.get(run + "/compare/" + result.run()).ok();
    api.call("POST", run + "/stop").ok();
    suite.call("PATCH", suite.path(), "{'name':'renamed'}").ok();
    api.call("DELETE", suite.path() + "/cases/" + replay).ok();
    api.call("DELETE", suite.path()).ok();
  }

  private static void rebuild(Api api) {
    String path = "/rebuilds/" + api.call("POST", "/rebuilds").ok().path("id").asString();
    await().until(() -> api.call("GET", path).ok().path("state").asString().equals("ready"));
    api.call("GET", path + "/changes").ok();
    api.call("POST", path + "/switch").ok();
    api.get("/stats").ok();
  }

  private static void delete(TestServer server, String id) {
    Api api = server.admin();
    api.post("/access-requests", "{\"userId\":\"u\"}");
    api.post("/erasures", "{\"userId\":\"u\"}").ok();
    api.call("DELETE", "/erasures/" + id);
    api.call("DELETE", "/tests/test");
    api.call(
            "PUT",
            "/retention",
            """
            {"traceDays": 2, "transcriptDays": 2, "attributes": {"names": ["note"], "days": 1},
             "keepLonger": {"days": 3, "failed": true}}"""
                .getBytes(UTF_8))
        .ok();
    server.advance(Duration.ofDays(4));
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> api.get("/set-aside").ok().path("total").asInt() == 0);
    api.call("POST", "/set-aside/retry").ok();
    api.get("/stats").ok();
  }
}
