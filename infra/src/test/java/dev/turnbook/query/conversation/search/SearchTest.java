package dev.turnbook.query.conversation.search;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aSpan;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.query.conversation.ListPages;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.message.Message;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest {
  private final Api api = TestServer.shared().newWorkspace();
  private String workspace;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          friday ORDER        | built
          order               | built imported
          ord                 | ``
          order nowhere       | ``
          "my order"          | built
          “order my”          | ``
          "1042 it"           | ``
          "order my           | built
          "it is on"          | built
          "on it"             | ``
          ns-1042?            | built
          "GRÖSSE" (*         | imported
          order OR nowhere    | ``
          order NOT           | imported
          (*                  | ``
          注文                | japanese
          文                  | japanese
          文注                | ``
          ﾃﾞｰﾀ iphone         | japanese
          "我的订单" 哪里     | japanese
          eta                 | built
          7                   | ``
          """)
  void findsAllTheWordsAndPhrases(String q, String expected) {
    TestSpan root = aTurn("built", "Where is my order, NS-1042?", "It is on its way.").atMinute(1);
    api.send(
        root,
        root.tool("lookup"),
        aTurn("built", "When?", "On Friday.").atMinute(2),
        aTurn("japanese", "私のiPhoneの注文データはどこ", "我的订单在哪里"));
    api.importWith(
        "imported",
        Map.of("startedAt", "2026-01-01T00:00:00Z"),
        user("Not the Gro\u0308ße I order"));

    assertThat(String.join(" ", found(q))).isEqualTo(expected);
  }

  @Test
  void aHitHasASnippetAndStaysInItsWorkspace() {
    api.send(aTurn("chat", "😀".repeat(100) + " a Needle! " + "😀".repeat(100), "a"));

    assertThat(api.get("/conversations?q=needle").ok().at("/items/0/snippet").asString())
        .matches("…(😀)+ a Needle! (😀)+…");
    assertThat(api.get("/conversations?q=").ok().at("/items/0").has("snippet")).isFalse();
    assertThat(TestServer.shared().newWorkspace().listed("q=needle")).isEmpty();
  }

  @Test
  void theIndexFollowsReplacedMovedAndErasedText() {
    TestSpan first = aTurn("chat", "draft", "a");
    api.send(first, aTurn("chat", "kept", "a").atMinute(1));
    api.send(first.laterCopy().saying("final", "a"));
    assertThat(indexed("draft", "final", "kept")).containsExactly("final", "kept");

    TestSpan root = aSpan("root").with("session.id", "better");
    api.send(
        root.child("agent")
            .with("gen_ai.operation.name", "invoke_agent")
            .with("conversation_id", "vendor")
            .saying("moving", "a"));
    assertThat(found("moving")).containsExactly("vendor");
    api.send(root);
    assertThat(found("moving")).containsExactly("better");
    assertThat(passagesWith("moving")).isEqualTo(1);

    api.importMessages("chat", user("shown")).ok();
    api.send(aTurn("chat", "late", "a").atMinute(2));
    assertThat(found("shown")).containsExactly("chat");
    assertThat(List.of("final", "late")).allSatisfy(word -> assertThat(found(word)).isEmpty());

    String id = api.importMessages("chat", user("edited")).ok().path("id").asString();
    assertThat(indexed("shown", "edited")).containsExactly("edited");
    assertThat(found("edited")).containsExactly("chat");

    api.call("DELETE", "/conversations/" + id).ok();
    assertThat(indexed("edited", "final", "late")).isEmpty();
  }

  @Test
  void pagesAndFiltersWorkWithRareAndCommonWords() {
    api.send(
        IntStream.range(0, 150)
            .mapToObj(
                n ->
                    aTurn("c" + n, n % 2 == 0 ? "red fox" : "fox red", "a")
                        .atMinute(n)
                        .with("channel", "ch" + n % 3))
            .toArray(TestSpan[]::new));
    List<String> expected = IntStream.range(0, 25).mapToObj(n -> "c" + (144 - 6 * n)).toList();
    String query = "limit=7&channel=ch0&q=" + Api.escape("\"red fox\"");
    assertThat(ListPages.chats(api, query)).isEqualTo(expected);

    int[] terms = new Terms(workspace()).of(new Passage(List.of("red fox")));
    readModel()
        .update(
            rows ->
                IntStream.range(0, 10_000)
                    .forEach(n -> rows.addPassage("0".repeat(32), "" + n, terms)));

    assertThat(ListPages.chats(api, query)).isEqualTo(expected);
    assertThat(ListPages.chats(api, "limit=1000&q=fox")).hasSize(150);
  }

  @Test
  void aLongTranscriptIsIndexedToItsEnd() {
    api.importMessages(
            "chat", IntStream.range(0, 300).mapToObj(n -> user("word" + n)).toArray(Message[]::new))
        .ok();

    assertThat(found("word0 word255 word256 word299")).containsExactly("chat");
  }

  @Test
  void textThatIsTooLongToIndexIsStillFound() {
    api.importMessages("long", user("hay ".repeat(130_000) + "needle")).ok();

    assertThat(indexed("needle")).isEmpty();
    assertThat(found("needle")).containsExactly("long");
    assertThat(found("thread")).isEmpty();
  }

  private List<String> found(String q) {
    return api.listed("q=" + Api.escape(q));
  }

  private List<String> indexed(String... words) {
    return Stream.of(words).filter(word -> passagesWith(word) > 0).toList();
  }

  private int passagesWith(String word) {
    int term = SearchQuery.parse(workspace(), word).terms().get(0);
    return readModel().read(rows -> rows.chatsWithTerm(term, 9)).size();
  }

  private String workspace() {
    if (workspace == null) {
      String id = api.get("/conversations").ok().at("/items/0/id").asString();
      workspace = readModel().read(rows -> rows.header(id)).orElseThrow().workspace();
    }
    return workspace;
  }

  private static ReadModel readModel() {
    return TestServer.shared().component(ReadModel.class);
  }
}
