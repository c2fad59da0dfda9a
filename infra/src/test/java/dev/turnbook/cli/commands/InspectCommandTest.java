package dev.turnbook.cli.commands;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.application.settings.Environment;
import dev.turnbook.infra.cli.Turnbook;
import dev.turnbook.infra.support.TestSpan;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectCommandTest {
  @TempDir Path folder;

  @Test
  void aChatIsPrintedTurnByTurn() throws IOException {
    TestSpan root = aTurn("chat", "Where\u001b[2J is it?", "On its way").with("user.id", "u-1");

    assertThat(inspect(root, root.tool("lookup")))
        .isEqualTo(
            """
        Read 2 spans.
        Chat chat: 1 turn from 2 spans
          userId: u-1
          Turn 1, 2026-12-30T09:00:00Z, 0 tokens in, 0 out
            user       Where [2J is it?
            tool       lookup {"order":7} -> {"eta":"Friday"}
            assistant  On its way
        exit 0""");
  }

  @Test
  void aTraceWithNoChatIdSaysWhatToSet() throws IOException {
    assertThat(inspect(aTurn(null, "q", "a")))
        .containsSubsequence("No chat id", "user       q", "Set gen_ai.conversation.id", "exit 1");
  }

  @Test
  void aChatWithNoContentSaysWhatToSet() throws IOException {
    assertThat(inspect(aTurn("chat", null, null)))
        .containsSubsequence("No message content", "CAPTURE_MESSAGE_CONTENT", "exit 1");
  }

  @Test
  void cutMessagesAreBlamedOnTheLengthLimit() throws IOException {
    assertThat(inspect(aTurn("chat", null, null).with("gen_ai.input.messages", "[{\"role\":\"us")))
        .containsSubsequence("cut short", "gen_ai.input.messages", "LENGTH_LIMIT", "exit 1")
        .doesNotContain("CAPTURE_MESSAGE_CONTENT");
  }

  @Test
  void aCutResultOfAToolIsNotTheCause() throws IOException {
    TestSpan root = aTurn("chat", null, null);
    assertThat(inspect(root, root.tool("lookup").with("gen_ai.tool.call.result", "{\"eta\":")))
        .contains("CAPTURE_MESSAGE_CONTENT")
        .doesNotContain("LENGTH_LIMIT");
  }

  @Test
  void springAiIsToldOfItsFilterAndItsChatId() throws IOException {
    assertThat(inspect(TestSpan.aSpan("client").with("spring.ai.kind", "chat_client")))
        .containsSubsequence("ChatMemory.CONVERSATION_ID", "ObservationFilter", "exit 1")
        .doesNotContain("CAPTURE_MESSAGE_CONTENT");
  }

  @Test
  void spansOfNoAgentAreNotBlamedOnContentCapture() throws IOException {
    TestSpan request = TestSpan.aSpan("GET /").with("session.id", "chat");
    assertThat(inspect(request)).contains("No span is of an agent or a model call");
    assertThat(inspect(request.with("input.value", "{\"a\":1,\"b\":2}"))).contains("usual key");
  }

  @Test
  void aSideCallOrAnEmbeddingIsNamedAsTheCause() throws IOException {
    assertThat(inspect(aTurn("chat", "q", "a").with("gen_ai.agent.name", "title_generator")))
        .containsSubsequence("side call", "another name", "exit 1");
    TestSpan embeds = TestSpan.aSpan("embed").with("gen_ai.operation.name", "embeddings");
    assertThat(inspect(embeds.with("session.id", "chat"))).contains("background work");
  }

  @Test
  void eachSenderIsToldOfItsOwnSetting() throws IOException {
    TestSpan generates =
        TestSpan.aSpan("haystack.component.run").with("haystack.component.type", "AGenerator");
    assertThat(inspect(generates)).contains("HAYSTACK_CONTENT_TRACING_ENABLED");
    assertThat(inspect(TestSpan.aSpan("turn").inScope("logfire"))).contains("scrubs session.id");
    TestSpan hidden =
        aTurn("chat", null, null).inScope("openinference").with("input.value", "__REDACTED__");
    assertThat(inspect(hidden)).contains("OPENINFERENCE_HIDE_INPUTS");
  }

  @Test
  void aTestIsNamedAsSuch() throws IOException {
    assertThat(inspect(aTurn("chat", "q", "a").with("voxli_test_id", "run-1")))
        .containsSubsequence("Marked as the test run-1", "exit 1");
  }

  private String inspect(TestSpan... spans) throws IOException {
    Path file =
        Files.write(folder.resolve("spans.pb"), TestSpan.request(List.of(spans)).toByteArray());
    StringWriter out = new StringWriter();
    int exitCode =
        Turnbook.commandLine(new Environment(Map.of()))
            .setOut(new PrintWriter(out))
            .execute("inspect", file.toString());
    return out + "exit " + exitCode;
  }
}
