package dev.turnbook.quality.issues;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.quality.judges.VerdictWriter;
import dev.turnbook.query.conversation.Place;
import dev.turnbook.query.conversation.PlaceReader;
import dev.turnbook.query.conversation.PlaceRequest;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.score.Evidence;
import dev.turnbook.shared.score.Judging;
import dev.turnbook.shared.score.Score;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class FailingVerdictsTest {
  private final TestServer server = TestServer.shared();
  private final Api api = server.newWorkspace();
  private final IssueClient issues = new IssueClient(server, api);

  @Test
  void aFailingVerdictIsAnOccurrenceUntilAPassOrAnErasure() {
    api.send(
        issues.turn("built", -90).with("user.id", "ann"),
        issues.turn("built", -60).with("user.id", "ann"));
    api.importMessages("imported", user("Hi"), assistant("No")).ok();
    judge("built", "fail", 1);
    judge("imported", "fail", 1);
    api.post("/conversations/" + id("built") + "/scores", "{\"name\":\"mine\",\"label\":\"fail\"}")
        .ok();

    assertThat(issues.listed("")).containsExactly("Failed open 2");
    JsonNode issue = issues.read(issues.idOf("Failed by the judge polite"));
    String cause = "cause=" + issue.path("id").asString();
    assertThat(issue.path("kind").asString()).isEqualTo("judge");
    assertThat(List.of(issue.path("occurrences").asInt(), issue.path("users").asInt()))
        .containsExactly(2, 1);
    assertThat(issue.at("/examples/1/detail").asString()).isEqualTo("Too curt.");
    assertThat(Instant.parse(issue.path("firstSeen").asString()))
        .isCloseTo(
            Instant.parse(api.read("built").at("/turns/1/startedAt").asString()),
            within(1, ChronoUnit.MILLIS));
    assertThat(api.listed(cause)).containsExactly("imported", "built");
    assertThat(api.listed(cause + "&turnFrom=" + issue.path("lastSeen").asString()))
        .containsExactly("imported");
    PageClient pages = PageClient.signedIn(api);
    assertThat(pages.get("/app/conversations?" + cause).text())
        .contains("Failed by the judge polite");
    assertThat(pages.get("/app/issues/" + issue.path("id").asString()).text())
        .contains("Written by a model", "not corrected for sampling");

    judge("built", "pass", 1);
    assertThat(api.listed(cause)).containsExactly("imported");
    api.post("/erasures", "{\"externalId\":\"imported\"}").ok();
    assertThat(issues.listed("")).isEmpty();
  }

  @Test
  void anExampleOpensAtItsFirstEvidence() {
    api.send(issues.turn("chat", -3), issues.turn("chat", -2), issues.turn("chat", -1));
    judge("chat", "fail", 1);

    Place place =
        new Place.Caused(List.of(issues.idOf("Failed by")), null, new Place.Start(null, false));
    assertThat(
            server
                .component(PlaceReader.class)
                .read(
                    workspace("chat"),
                    id("chat"),
                    new PlaceRequest(null, place, null, 10, "", false, null))
                .target())
        .hasToString("2");
  }

  @Test
  void onlyAVerdictOnALaterTurnRegressesItsIssue() {
    api.send(issues.turn("old", -60), issues.turn("backfilled", -30));
    judge("old", "fail", 1);
    issues.patch(issues.idOf("Failed by"), "state", "resolved").ok();
    judge("backfilled", "fail", 1);
    api.send(issues.turn("old", 60));
    assertThat(issues.listed("")).containsExactly("Failed resolved 2");

    judge("old", "fail", 1);
    assertThat(issues.listed("")).containsExactly("Failed regressed 2");
  }

  @Test
  void figuresWeighAVerdictByItsChanceOfBeingSampled() {
    List.of("a", "b", "c")
        .forEach(chat -> api.send(issues.turn(chat, -5).with("gen_ai.agent.version", "1")));
    judge("a", "fail", 1);
    judge("b", "fail", 1);
    judge("c", "pass", 0.125);

    for (String query : List.of("", "?agentVersion=1")) {
      assertThat(api.get("/analytics" + query).ok().at("/total/scores/polite"))
          .hasToString(
              "{\"count\":3,\"mean\":0.8,\"labels\":{\"fail\":2,\"pass\":1},\"shares\":{\"fail\":0.2,\"pass\":0.8}}");
    }
    assertThat(
            api.get("/compare?by=agentVersion&a=1&b=2")
                .ok()
                .findValue("score.polite")
                .at("/a/value")
                .asDouble())
        .isEqualTo(0.8);
    assertThat(PageClient.signedIn(api).get("/app/overview").text())
        .contains("mean of 3 scores, corrected for sampling");

    judge("c", "pass", 0.3);
    api.post("/erasures", "{\"externalId\":\"c\"}").ok();
    assertThat(api.get("/analytics").ok().at("/total/scores/polite"))
        .hasToString("{\"count\":2,\"mean\":0.0,\"labels\":{\"fail\":2}}");
  }

  private void judge(String chat, String label, double probability) {
    Score verdict =
        Score.verdict(
            "polite",
            label.equals("pass") ? 1.0 : 0.0,
            label,
            "Too curt.",
            api.read(chat).path("version").asLong(),
            List.of(new Evidence(3, "Sorry.", null, null)),
            new Judging("judge", 1, "model", probability, null));
    Caller judge = new Caller(workspace(chat), new Actor("judge", "judge:polite"));
    assertThat(server.component(VerdictWriter.class).post(judge, id(chat), verdict, () -> true))
        .isTrue();
  }

  private String workspace(String chat) {
    String id = id(chat);
    return server
        .component(ReadModel.class)
        .read(rows -> rows.header(id))
        .orElseThrow()
        .workspace();
  }

  private String id(String chat) {
    return api.read(chat).path("id").asString();
  }
}
