package dev.turnbook.quality.review;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReviewApiTest {
  private final Api api = TestServer.shared().newWorkspace();
  private final Reviewer ann = Reviewer.named("ann", api);
  private final Reviewer bo = Reviewer.named("bo", api);

  private String chat(String name) {
    return api.importMessages(name, user(name)).ok().path("id").asString();
  }

  private Api.Reply putLabels(String json) {
    return api.call("PUT", "/labels", json.replace('\'', '"').getBytes(UTF_8));
  }

  @Test
  void labelsHaveADefaultAndChangeOnTheRecord() {
    assertThat(ann.api().call("GET", "/labels").ok().findValuesAsString("label"))
        .containsExactly("good", "bad", "unsure");

    String tone = "{'name':'tone','choices':[{'label':'kind','value':1},{'label':'curt'}]}";
    JsonNode own = putLabels("{'sets':[" + tone + "]}").ok();
    assertThat(putLabels("{'sets':[" + tone + ',' + tone + "]}").refusal()).contains("twice");
    assertThat(putLabels("{'sets':[{'name':'n','choices':[]}]}").refusal()).contains("1 to 20");
    assertThat(putLabels("{}").refusal()).contains("sets is missing");
    assertThat(api.call("GET", "/labels").ok()).isEqualTo(own);
    assertThat(own.findValuesAsString("label")).containsExactly("kind", "curt");

    assertThat(putLabels("{'sets':[]}").ok().path("builtIn").asBoolean()).isTrue();
    assertThat(api.get("/audit/changes?subject=labels").ok().path("items")).hasSize(2);
  }

  @Test
  void aListFindsWhatAnAuthorHasAndHasNotScored() {
    String first = chat("first");
    chat("second");
    ann.score(first, "{'name':'verdict','label':'good','messageIndex':0}").ok();

    assertThat(ann.api().listed("notReviewedBy=me")).containsExactly("second");
    assertThat(ann.api().listed("reviewedBy=me")).containsExactly("first");
    assertThat(bo.api().listed("reviewedBy=ann&notReviewedBy=me")).containsExactly("first");

    ann.api().call("DELETE", "/conversations/" + first + "/scores/verdict?messageIndex=0").ok();
    assertThat(ann.api().listed("notReviewedBy=me&sort=attention")).hasSize(2);
  }

  @Test
  void agreementPairsTheScoresOfTheSameSubject() {
    String same = chat("same");
    String apart = chat("apart");
    TestSpan turn = aTurn("traced", "q", "a");
    api.send(turn);
    String traced = api.read("traced").path("id").asString();
    String good = "{'name':'verdict','label':'good'";
    String bad = "{'name':'verdict','label':'bad'";
    ann.score(same, good + '}').ok();
    bo.score(same, good + '}').ok();
    bo.score(same, bad + ",'messageIndex':0}").ok();
    ann.score(apart, good + '}').ok();
    bo.score(apart, bad + '}').ok();
    ann.score(traced, bad + ",'traceId':'" + turn.traceId() + "'}").ok();
    bo.score(traced, bad + ",'turnIndex':0,'traceId':'" + turn.traceId() + "'}").ok();

    JsonNode pair = api.get("/agreement?score=verdict").ok().at("/pairs/0");
    assertThat(pair.path("shared").asInt()).isEqualTo(3);
    assertThat(pair.path("kappa").asDouble()).isBetween(0.399, 0.401);
    assertThat(pair.findValuesAsString("externalId")).containsExactly("apart");

    JsonNode filtered = bo.api().get("/agreement?score=verdict&a=me&externalId=same").ok();
    assertThat(filtered.at("/pairs/0/a").asString()).isEqualTo("bo");
    assertThat(filtered.at("/pairs/0/kappaUndefined").asString()).contains("same one answer");
    assertThat(api.get("/agreement").refusal()).startsWith("400 score");
    assertThat(PageClient.signedIn(api).get("/app/agreement").text())
        .contains("ann and bo", "67%", "0.40", "/app/conversations/" + apart);
    assertThat(api.get("/audit/access?conversationId=" + apart).ok().findValuesAsString("route"))
        .contains("GET /agreement", "GET /app/agreement");
  }
}
