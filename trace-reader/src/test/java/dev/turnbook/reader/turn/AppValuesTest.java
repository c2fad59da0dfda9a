package dev.turnbook.reader.turn;

import static dev.turnbook.reader.story.Script.assistant;
import static dev.turnbook.reader.story.Script.call;
import static dev.turnbook.reader.story.Script.quoted;
import static dev.turnbook.reader.story.TestSpan.model;
import static dev.turnbook.reader.story.TestSpan.span;
import static dev.turnbook.reader.turn.Reading.exchange;
import static dev.turnbook.reader.turn.Reading.turnOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.reader.story.TestSpan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spans that record whatever a function took and gave. */
class AppValuesTest {
  private static TestSpan function(String input, String output) {
    return span("handle")
        .withJson("langfuse.observation.input", input)
        .withJson("langfuse.observation.output", output);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'userId':'u7','user_message':'q'}",
        "{'args':[],'kwargs':{'request':{'message':'q'}}}",
        "{'messages':[{'role':'user','content':'old'},{'role':'assistant','content':'older'}],'question':'q'}"
      })
  void aUsualKeyGoesBeforeTheModelsPrompt(String input) {
    assertThat(
            exchange(
                function(input, "{'answer':'a'}")
                    .over(model().asked("Context: q").replying("draft"))))
        .isEqualTo("q / a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'userId':'u7'}",
        "{'args':['chat-1','q']}",
        "[{'role':'user','content':'old'},{'role':'assistant','content':'older'}]"
      })
  void otherValuesGiveWayToTheModel(String input) {
    Turn turn = turnOf(function(input, "{'ok':true}").over(model().asked("q").replying("a")));
    assertThat(exchange(turn)).isEqualTo("q / a");
    assertThat(turn.flags()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'text': 'x'}", "'x'", "[1, 2]", "1.50", "true", "null"})
  void textThatLooksLikeJsonStaysAsTheModelHadIt(String text) {
    String typed = quoted(text);
    assertThat(exchange(function(text, text).over(model().asked(typed).replying(typed))))
        .isEqualTo(typed + " / " + typed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[[Returns]] says so", "{{ name }} shows in my mail"})
  void aLinkOrAPlaceholderIsNoCutJson(String text) {
    Turn turn = turnOf(function(text, text));
    assertThat(exchange(turn)).isEqualTo(text + " / " + text);
    assertThat(turn.flags()).isEmpty();
  }

  @Test
  void aRoutersOutputIsNoReply() {
    TestSpan graph =
        function("q", "")
            .over(
                model().asked("q").giving(assistant(call("c", "f", "1"))), function("q", "tools"));
    assertThat(exchange(graph)).isEqualTo("q / -");
    assertThat(exchange(function("q", "").over(function("u7", "Ann")))).isEqualTo("q / -");
  }

  @Test
  void wordsBeforeAToolCallAreNotJoinedToTheReply() {
    TestSpan streamed =
        function("q", "One moment.Done.")
            .over(
                model().asked("q").giving(assistant("One moment.", call("c", "f", "1"))),
                model().replying("Done."));
    assertThat(exchange(streamed)).isEqualTo("q / Done.");
  }
}
