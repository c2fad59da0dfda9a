package dev.turnbook.command.ingest.merge;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.Chats.stepNames;
import static dev.turnbook.infra.support.Chats.texts;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class MergingTest {
  private final Api api = TestServer.shared().newWorkspace();

  @Test
  void spansAreHeldUntilTheirTraceNamesAChat() {
    TestSpan root = aTurn("chat", "q", "a");

    api.send(root.tool("lookup"));
    assertThat(List.of(api.stat("heldSpans"), api.stat("spans"))).containsExactly(1L, 0L);
    api.send(root);

    assertThat(List.of(api.stat("heldSpans"), api.stat("spans"))).containsExactly(0L, 2L);
    assertThat(stepNames(api.read("chat").at("/turns/0"))).containsExactly("lookup");
  }

  @Test
  void aBetterNameMovesTheTraceAndWithdrawsWhatItHadBuilt() {
    TestSpan root = aTurn(null, "q", "a").withResource("session.id", "process");
    api.send(root);
    String first = api.read("process").path("id").asString();

    api.send(root.tool("lookup").with("gen_ai.conversation.id", "chat"));

    assertThat(api.listed("")).containsExactly("chat");
    assertThat(exchanges(api.read("chat"))).containsExactly("q>a");
    assertThat(api.get("/conversations/" + first).status()).isEqualTo(404);
    assertThat(api.get("/stats").text())
        .isEqualTo("{\"conversations\":1,\"turns\":1,\"spans\":2,\"heldSpans\":0}");
  }

  @Test
  void aTraceThatNamesTwoChatsIsSplit() {
    TestSpan root = aTurn("outer", "q", "a");
    TestSpan helper =
        root.child("invoke_agent helper")
            .with("gen_ai.conversation.id", "inner")
            .saying("sub", "done");

    api.send(root.tool("outer-tool"), helper, helper.tool("inner-tool"));
    api.send(root);

    assertThat(stepNames(api.read("outer").at("/turns/0"))).containsExactly("outer-tool");
    assertThat(stepNames(api.read("inner").at("/turns/0"))).containsExactly("inner-tool");
  }

  @Test
  void aSpanSentAgainChangesNothing() {
    TestSpan root = aTurn("chat", "q", "a");
    api.send(root);
    JsonNode before = api.read("chat");

    api.send(root, root);

    assertThat(api.read("chat")).isEqualTo(before);
  }

  @Test
  void theCopyThatEndsLaterWins() {
    TestSpan draft = aTurn("chat", "q", "draft");

    api.send(draft);
    api.send(draft.laterCopy().saying("q", "final"));
    api.send(draft);

    assertThat(exchanges(api.read("chat"))).containsExactly("q>final");
    assertThat(api.stat("spans")).isEqualTo(1);
  }

  @Test
  void aLaterCopyWithoutTheNameIsHeldAgain() {
    TestSpan named = aTurn("chat", "q", "a");

    api.send(named);
    api.send(named.laterCopy().with("gen_ai.conversation.id", ""));

    assertThat(api.get("/stats").text())
        .isEqualTo("{\"conversations\":0,\"turns\":0,\"spans\":0,\"heldSpans\":1}");
  }

  @Test
  void turnsAndTheStartFollowSpanTime() {
    api.send(aTurn("chat", "later", "b").atMinute(5));
    api.send(aTurn("chat", "earlier", "a"));

    JsonNode conversation = api.read("chat");
    assertThat(texts(conversation)).containsExactly("earlier", "a", "later", "b");
    assertThat(conversation.path("startedAt").asString()).isEqualTo("2026-12-30T09:00:00Z");
  }

  @Test
  void tracesWithoutWordsMakeNoConversationYet() {
    api.send(aTurn("chat", null, null));
    assertThat(api.find("chat")).isEmpty();

    api.send(aTurn("chat", null, "Anyone there?").atMinute(1));
    assertThat(exchanges(api.read("chat"))).containsExactly(">", ">Anyone there?");
  }

  @Test
  void anImportReplacesBuiltMessagesWhileTheIdAndTracesStay() {
    TestSpan root = aTurn("chat", "Hello", "Draft");
    api.send(root, root.tool("lookup"));
    JsonNode built = api.read("chat");

    Api.Reply reply = api.importMessages("chat", user("Hello"), assistant("Hi"));

    JsonNode imported = api.read("chat");
    assertThat(reply.status()).isEqualTo(200);
    assertThat(imported.path("id")).isEqualTo(built.path("id"));
    assertThat(texts(imported)).containsExactly("Hello", "Hi");
    assertThat(exchanges(imported)).containsExactly("Hello>Draft");
    assertThat(imported.at("/turns/0/differs").asBoolean()).isTrue();
  }

  @Test
  void tracesAttachToAnImportAndLeaveItAsItIs() {
    api.importMessages("chat", assistant("Welcome"), user("Hello"), assistant("Hi"));

    api.send(aTurn("chat", "Hello", "Hi"));

    JsonNode conversation = api.read("chat");
    assertThat(texts(conversation)).containsExactly("Welcome", "Hello", "Hi");
    assertThat(conversation.at("/turns/0/messageIndexes").toString()).isEqualTo("[1,2]");
  }

  @Test
  void aBuiltConversationCanBeImportedAsItWasRead() {
    TestSpan root = aTurn("chat", "q", "a");
    api.send(root, root.tool("lookup"));
    JsonNode built = api.read("chat");

    api.post("/conversations", built.toString()).ok();

    JsonNode imported = api.read("chat");
    assertThat(imported.path("source").asString()).isEqualTo("imported");
    assertThat(imported.path("messages")).hasSize(4).isEqualTo(built.path("messages"));
    assertThat(imported.path("turns")).isEqualTo(built.path("turns"));
  }
}
