package dev.turnbook.quality.issues;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.api.mcp.Assistant;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.TestServer;
import java.time.Clock;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class IssuesTest {
  private final TestServer server = TestServer.shared();
  private final Api api = server.newWorkspace();
  private final IssueClient issues = new IssueClient(server, api);

  @Test
  void anIssueHasItsCountsVersionsTrendAndExamples() {
    for (int i = 1; i <= 3; i++) {
      issues.fail(
          issues
              .turn(i == 3 ? "late" : "early", -10_000 / i)
              .with("user.id", "ann")
              .with("gen_ai.agent.version", i == 3 ? "2" : "1"),
          "pay",
          "Gateway timed out after " + i + " s");
    }
    JsonNode issue = api.get("/issues").ok().at("/items/0");
    String id = issue.path("id").asString();

    assertThat(issue.path("title").asString()).isEqualTo("pay fails: Gateway timed out after … s");
    assertThat(
            Stream.of("occurrences", "conversations", "users")
                .map(name -> issue.path(name).asInt()))
        .containsExactly(3, 2, 1);
    assertThat(issue.path("agentVersions").findValuesAsString("version")).containsExactly("1", "2");
    assertThat(
            issue
                .path("trend")
                .valueStream()
                .mapToInt(each -> each.path("occurrences").asInt())
                .sum())
        .isEqualTo(3);
    assertThat(issue.path("examples").findValuesAsString("detail"))
        .containsExactly("Gateway timed out after 3 s", "Gateway timed out after 2 s");
    assertThat(issue.at("/examples/0/traceId"))
        .isEqualTo(api.read("late").at("/turns/0/traceIds/0"));
    assertThat(api.get("/failures").ok().at("/items/0/id").asString()).isEqualTo(id);

    String last = issue.path("lastSeen").asString();
    api.send(issues.turn("early", -1), issues.turn("good", -1));
    assertThat(issues.listed("from=" + last)).containsExactly("pay open 1");
    assertThat(api.listed("cause=" + id)).containsExactly("late", "early");
    assertThat(api.listed("cause=" + id + "&turnFrom=" + last)).containsExactly("late");
    assertThat(issues.listed("to=2020-01-01")).isEmpty();
  }

  @Test
  void onlyANewTurnInAChatThatChangedRegressesAnIssue() {
    issues.fail("fast clock", 60, "pay");
    String id = issues.idOf("pay");
    issues.patch(id, "state", "resolved").ok();
    issues.fail("backfill", -60, "pay");
    assertThat(issues.listed("")).containsExactly("pay resolved 2");

    issues.fail("new", 120, "pay");
    assertThat(issues.listed("state=regressed")).containsExactly("pay regressed 3");
    JsonNode regressed = issues.read(id);
    assertThat(Instant.parse(regressed.path("regressedAt").asString()))
        .isBetween(
            Instant.parse(regressed.path("resolvedAt").asString()),
            server.component(Clock.class).instant());

    JsonNode again = issues.patch(id, "state", "resolved").ok();
    assertThat(again.path("state").asString()).isEqualTo("resolved");
    assertThat(again.path("decisions").findValuesAsString("action"))
        .containsExactly("resolved", "resolved");
  }

  @Test
  void mergedCausesCountEachChatOnceAndLeaveInTheIssuesState() {
    issues.fail("both", -9, "pay");
    issues.fail("both", -8, "refund");
    issues.fail("one", -7, "refund");
    issues.fail("other", -6, "track");
    String pay = issues.idOf("pay");
    String refund = issues.idOf("refund");
    issues.patch(pay, "state", "ignored").ok();
    issues.patch(refund, "title", "Refunds").ok();
    issues.merge(pay, refund).ok();

    assertThat(issues.listed("")).containsExactly("track open 1", "pay ignored 2");
    JsonNode merged = issues.read(refund);
    assertThat(merged.path("id").asString()).isEqualTo(pay);
    assertThat(api.listed("cause=" + merged.at("/filter/cause").asString()))
        .containsExactly("one", "both");
    String cursor = api.get("/issues?limit=1").ok().path("nextCursor").asString();
    assertThat(issues.listed("cursor=" + cursor)).containsExactly("pay ignored 2");
    assertThat(issues.unmerge(pay, pay).refusal()).contains("409", "first cause");

    assertThat(issues.unmerge(pay, refund).ok().path("decisions").findValuesAsString("action"))
        .containsExactly("unmerged", "merged", "ignored");
    assertThat(issues.listed("state=ignored")).containsExactly("refund ignored 2", "pay ignored 1");
    Api.Reply record = api.get("/audit/changes?subject=issues");
    assertThat(record.ok().path("items")).hasSize(4);
    assertThat(record.text()).doesNotContain("Refunds", "Gateway");
  }

  @Test
  void aTitleIsMaskedAndBadRequestsChangeNothing() {
    api.call(
            "PUT",
            "/masking",
            "{\"patterns\":[{\"name\":\"who\",\"regex\":\"Zelda\"}]}".getBytes(UTF_8))
        .ok();
    issues.fail("chat", -1, "pay");
    String id = issues.idOf("pay");

    assertThat(issues.patch(id, "state", "regressed").refusal()).contains("400", "occurring again");
    assertThat(issues.patch(id, "state", "done").refusal()).contains("400", "resolved or ignored");
    assertThat(issues.patch(id, "title", "x".repeat(201)).refusal()).contains("400", "200");
    assertThat(issues.patch(id, "title", "two\nlines").refusal()).contains("400", "one line");
    assertThat(issues.patch("0".repeat(16), "state", "open").status()).isEqualTo(404);
    assertThat(issues.merge(id, id).refusal()).contains("400", "itself");
    assertThat(issues.merge(id, "nothing").status()).isEqualTo(404);
    assertThat(issues.unmerge(id, "nothing").status()).isEqualTo(404);
    assertThat(api.get("/issues?state=open,done").status()).isEqualTo(400);
    assertThat(issues.read(id).path("decisions")).isEmpty();

    assertThat(issues.patch(id, "title", "Zelda cannot pay").ok().path("title").asString())
        .endsWith("cannot pay")
        .doesNotContain("Zelda");
    assertThat(issues.patch(id, "title", "").ok().path("title").asString()).startsWith("pay fails");
  }

  @Test
  void theExportAndAnAssistantGiveTheSameIssues() {
    issues.fail("chat", -1, "pay");
    String id = issues.idOf("pay");

    assertThat(api.get("/export?table=issues&format=csv").text().lines())
        .hasSize(2)
        .last()
        .asString()
        .contains(id, "pay fails", "open");
    assertThat(api.get("/export?table=issues&format=parquet").text()).startsWith("PAR1");
    assertThat(api.get("/export?table=issues&q=pay").refusal()).contains("400", "\"q\"");
    try (Assistant assistant = new Assistant(api)) {
      assertThat(assistant.call("list_issues", "state", "open").at("/items/0/id").asString())
          .isEqualTo(id);
      assertThat(assistant.call("get_issue", "issueId", id).at("/examples/0/externalId").asString())
          .isEqualTo("chat");
    }
  }

  @Test
  void thePagesTakeEveryDecisionAndKeepTextAsText() {
    PageClient pages = PageClient.signedIn(api);
    assertThat(pages.get("/app/issues").text()).contains("No issues yet");
    issues.fail(issues.turn("chat", -2), "pay", "<b>Declined</b>");
    issues.fail("chat", -1, "refund");
    String refund = issues.idOf("refund");
    String pay = issues.idOf("pay");
    String path = "/app/issues/" + pay;
    assertThat(pages.get("/app/issues").text())
        .contains("&lt;b&gt;Declined", path)
        .doesNotContain("<b>");
    assertThat(pages.get("/app/issues?into=" + pay).text())
        .contains("value=\"" + refund)
        .doesNotContain("value=\"" + pay);

    assertThat(pages.post(path + "/merge", "issue", refund).header("Location")).isEqualTo(path);
    pages.post(path + "/title", "title", "Payments");
    pages.post(path + "/state", "state", "resolved");
    assertThat(issues.listed("")).containsExactly("Payments resolved 1");
    Api.Reply refused = pages.post(path + "/title", "title", "x".repeat(201));
    assertThat(refused.status()).isEqualTo(400);
    assertThat(refused.text()).contains("“Title” must have at most 200", "x".repeat(201));

    pages.post(path + "/unmerge", "cause", refund);
    issues.fail("next", 5, "refund");
    assertThat(pages.get("/app/issues/" + refund).text())
        .contains(
            "occurred again on",
            "Resolve again",
            "Unmerged from another issue",
            "?cause=" + refund + "&amp;at=");
    assertThat(pages.get("/app/issues?state=resolved&days=7").text())
        .contains("Payments")
        .doesNotContain(refund);
    assertThat(pages.get("/app/settings/alerts?for=regressions").text())
        .contains("A resolved issue is back");
  }
}
