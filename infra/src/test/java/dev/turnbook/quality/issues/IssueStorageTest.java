package dev.turnbook.quality.issues;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.application.jobs.JobRunner;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Everywhere;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IssueStorageTest {
  private static final String ERROR = Everywhere.incompressible(11);
  private static final String TOOL = Everywhere.incompressible(12);
  private static final String TITLE = Everywhere.incompressible(13);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void decisionsOutlastARebuildAndWordsGoWithTheLastConversation(boolean cluster)
      throws IOException {
    Map<String, String> settings = cluster ? Stores.cluster() : Map.of();
    try (TestServer server = new TestServer(folder, settings)) {
      IssueClient issues = new IssueClient(server, server.admin());
      Everywhere stores = new Everywhere(folder, settings, server);
      issues.fail(issues.turn("erased", -9), "pay", "Unknown card \"" + ERROR + '"');
      issues.api().post("/conversations", repeatedCall()).ok();
      issues.fail("kept", -8, "track");
      String pay = issues.idOf("pay");
      String repeated = issues.idOf(TOOL);
      issues.patch(pay, "title", TITLE).ok();
      issues.merge(pay, repeated).ok();
      issues.patch(pay, "state", "resolved").ok();
      issues.patch(issues.idOf("track"), "title", "Tracking").ok();
      List<String> before = issues.listed("");
      assertThat(before).contains("Tracking open 1", TITLE + " resolved 2");

      rebuild(issues.api());
      assertThat(issues.listed("")).isEqualTo(before);
      assertThat(Stream.of(ERROR, TOOL, TITLE)).allMatch(stores::holds);

      issues.api().post("/erasures", "{\"externalId\":\"erased\"}").ok();
      assertThat(issues.listed("state=resolved")).containsExactly(TITLE + " resolved 1");
      assertThat(issues.read(pay).toString()).doesNotContain(ERROR, "Unknown card");
      issues.api().post("/erasures", "{\"externalId\":\"imported\"}").ok();
      assertThat(issues.listed("")).containsExactly("Tracking open 1");
      assertThat(issues.listed("empty=true")).containsExactly("Tracking open 1", "No resolved 0");
      awaitGone(server, stores, ERROR, TOOL, TITLE);

      assertThat(issues.read(pay).at("/decisions/0/action").asString()).isEqualTo("title-removed");
      assertThat(issues.patch(pay, "title", "Late").status()).isEqualTo(409);
      issues.fail(issues.turn("later", 1), "pay", "Unknown card \"other\"");
      assertThat(issues.listed("")).containsExactly("pay regressed 1", "Tracking open 1");
      assertThat(issues.api().get("/audit/verify").ok().path("ok").asBoolean()).isTrue();

      if (!cluster) {
        issues.patch(pay, "title", TITLE).ok();
        issues.api().call("PUT", "/retention", "{\"traceDays\":1}".getBytes(UTF_8)).ok();
        server.advance(Duration.ofDays(2));
        awaitGone(server, stores, TITLE);
        assertThat(issues.listed("")).isEmpty();
        refusesDecisionsPastTheCap(issues);
      }
    }
  }

  private static void refusesDecisionsPastTheCap(IssueClient issues) {
    issues.fail("one more", -1, "refund");
    String refund = issues.idOf("refund");
    issues
        .server()
        .execute(
            """
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4998)
            INSERT INTO issue_decision (workspace, cause, state) SELECT 'default', printf('%016x', i), 'IGNORED' FROM n""");
    assertThat(issues.patch(refund, "state", "ignored").refusal()).contains("409", "5000");
    assertThat(issues.listed("")).containsExactly("refund open 1");
  }

  private static void awaitGone(TestServer server, Everywhere stores, String... words) {
    await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> {
              server.advance(Duration.ofSeconds(5));
              server.component(JobRunner.class).startDueJobs();
              return Stream.of(words).noneMatch(stores::holds);
            });
  }

  private static void rebuild(Api api) {
    String path = "/rebuilds/" + api.call("POST", "/rebuilds").ok().path("id").asString();
    await().until(() -> api.call("GET", path).ok().path("state").asString().equals("ready"));
    api.call("POST", path + "/switch").ok();
  }

  private static String repeatedCall() {
    String call =
        """
        {"role":"assistant","tool_calls":[{"id":"%1$s","type":"function","function":{"name":"%2$s","arguments":"{\\"all\\":true}"}}]},
        {"role":"tool","tool_call_id":"%1$s","content":"nothing"}""";
    return """
        {"externalId":"imported","format":"openai","messages":[{"role":"user","content":"Look"},
        %s,%s,{"role":"assistant","content":"There is nothing."}]}"""
        .formatted(call.formatted("a", TOOL), call.formatted("b", TOOL));
  }
}
