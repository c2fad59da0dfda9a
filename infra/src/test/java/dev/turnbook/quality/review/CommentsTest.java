package dev.turnbook.quality.review;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.api.mcp.Assistant;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class CommentsTest {
  private final Api api = TestServer.shared().newWorkspace();
  private final Reviewer ann = Reviewer.named("ann", api);
  private final String id =
      api.importMessages("chat", user("q"), assistant("a")).ok().path("id").asString();
  private final String path = "/conversations/" + id;

  @Test
  void aCommentIsMaskedIsOnTheRecordAndOnlyItsAuthorWithdrawsIt() {
    api.call("PUT", "/masking", "{\"detect\":[\"email\"]}".getBytes(UTF_8)).ok();
    JsonNode receipt = ann.comment(id, "{'text':'Ask kim@example.com'}").ok();
    String own = path + "/comments/" + receipt.path("commentId").asString();

    JsonNode comment = api.read("chat").at("/comments/0");
    assertThat(comment.path("text").asString()).startsWith("Ask ").doesNotContain("kim@");
    assertThat(comment.path("author").asString()).isEqualTo("ann");
    assertThat(comment.path("at")).isEqualTo(api.read("chat").path("updatedAt"));
    assertThat(api.listed("reviewedBy=ann")).isEmpty();
    assertThat(api.post("/access-requests", "{\"externalId\":\"chat\"}").text())
        .contains("\"comment\"", "Ask ");
    assertThat(api.call("GET", path + "/evidence").text()).contains("comment-recorded");

    assertThat(api.call("DELETE", own).refusal()).startsWith("403 Only its author");
    ann.api().call("DELETE", own).ok();
    assertThat(ann.api().call("DELETE", own).status()).isEqualTo(404);
    assertThat(api.read("chat").path("comments")).isEmpty();
    assertThat(api.get(path + "?version=" + receipt.path("version")).ok().at("/comments/0"))
        .isEqualTo(comment);
    assertThat(api.get("/events").text()).contains("comment-withdrawn", "Ask ");
    assertThat(api.get("/audit/verify").ok().path("ok").asBoolean()).isTrue();
  }

  @Test
  void aTargetThatDoesNotExistIsRefusedAndNothingIsRecorded() {
    TestSpan turn = aTurn("traced", "q", "a");
    api.send(turn);
    String traced = api.read("traced").path("id").asString();
    JsonNode before = api.get("/conversations").ok();

    assertThat(ann.comment(id, "{'text':' '}").refusal()).contains("text must have 1 to");
    assertThat(ann.comment(id, "{'text':'x','messageIndex':2}").refusal()).contains("0 to 1");
    assertThat(ann.score(traced, "{'name':'n','value':1,'messageIndex':0}").refusal())
        .contains("needs an imported message");
    String ofTrace = "{'text':'x','traceId':'" + turn.traceId() + "'";
    assertThat(ann.comment(id, ofTrace + "}").refusal()).contains("a turn of this conversation");
    assertThat(ann.comment(traced, ofTrace + ",'turnIndex':1}").refusal()).contains("0 to 0");
    assertThat(ann.comment(traced, ofTrace + ",'messageIndex':0}").refusal()).contains("not both");
    assertThat(ann.comment("0".repeat(32), "{'text':'x'}").status()).isEqualTo(404);
    assertThat(api.get("/conversations").ok()).isEqualTo(before);

    ann.comment(traced, ofTrace + "}").ok();
    JsonNode row = api.call("GET", "/export?table=comments").json();
    assertThat(row.path("turn_index").asInt(-1)).isZero();
    assertThat(row.path("text").asString()).isEqualTo("x");
  }

  @Test
  void aScoreAndACommentStayOnTheirMessageOnlyWhileItIsUnchanged() {
    long read = api.read("chat").path("version").asLong();
    ann.score(id, "{'name':'tone','label':'curt','messageIndex':1}").ok();
    ann.comment(id, "{'text':'Curt','messageIndex':1}").ok();

    api.importMessages("chat", user("q"), assistant("a"), user("more")).ok();
    assertThat(api.read("chat").findValuesAsString("messageIndex")).containsExactly("1", "1");

    api.importMessages("chat", user("q"), assistant("A kinder answer")).ok();
    ann.comment(id, "{'text':'Late','messageIndex':1,'readVersion':" + read + "}").ok();
    JsonNode replaced = api.read("chat");
    assertThat(replaced.findValues("messageIndex")).isEmpty();
    assertThat(replaced.findValues("earlierMessage"))
        .hasSize(3)
        .allMatch(earlier -> earlier.path("index").asInt() == 1);
    assertThat(PageClient.signedIn(api).get("/app" + path).text())
        .contains("On message 2 of an earlier version", "?version=" + read + "&amp;message=2");

    ann.score(id, "{'name':'tone','label':'kind','messageIndex':1}").ok();
    assertThat(api.read("chat").findValuesAsString("label")).containsExactly("curt", "kind");
    assertThat(api.get("/audit/verify").ok().path("ok").asBoolean()).isTrue();
    ann.api().call("DELETE", path + "/scores/tone?messageIndex=1&earlierVersion=" + read).ok();
    assertThat(api.read("chat").findValuesAsString("label")).containsExactly("kind");
    ann.api().call("DELETE", path + "/scores/tone?messageIndex=1").ok();
    assertThat(api.read("chat").path("scores")).isEmpty();
  }

  @Test
  void anAssistantReadsCommentsAndTheScoresOfMessages() {
    ann.score(id, "{'name':'tone','label':'curt','messageIndex':1}").ok();
    Reviewer.named("bo", api).score(id, "{'name':'tone','label':'kind','messageIndex':1}").ok();
    ann.comment(id, "{'text':'Too short'}").ok();

    try (Assistant assistant = new Assistant(ann.api())) {
      JsonNode summary = assistant.call("read_conversation", "conversationId", id).path("summary");
      assertThat(summary.at("/comments/0/text").asString()).isEqualTo("Too short");
      assertThat(summary.at("/scores/0/messageIndex").asInt()).isOne();
      JsonNode report = assistant.call("get_agreement", "score", "tone", "reviewedBy", "me");
      assertThat(report.at("/pairs/0/disagreements/0/b").asString()).isEqualTo("kind");
    }
  }

  @Test
  void aCommentExpiresWithTheTranscripts(@TempDir Path folder) {
    try (TestServer server = new TestServer(folder)) {
      Api own = server.admin();
      own.send(aTurn("chat", "q", "a"));
      String chat = own.read("chat").path("id").asString();
      new Reviewer(own).comment(chat, "{'text':'Old'}").ok();
      server.advance(Duration.ofDays(20));
      new Reviewer(own).comment(chat, "{'text':'New'}").ok();

      own.call("PUT", "/retention", "{\"transcriptDays\":10}".getBytes(UTF_8)).ok();

      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> own.read("chat").path("comments").size() == 1);
      assertThat(own.read("chat").at("/comments/0/text").asString()).isEqualTo("New");
      assertThat(own.get("/audit/verify").ok().path("ok").asBoolean()).isTrue();
    }
  }
}
