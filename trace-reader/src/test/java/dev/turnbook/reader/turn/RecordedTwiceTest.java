package dev.turnbook.reader.turn;

import static dev.turnbook.reader.story.Script.assistant;
import static dev.turnbook.reader.story.Script.call;
import static dev.turnbook.reader.story.Script.result;
import static dev.turnbook.reader.story.Script.toolSays;
import static dev.turnbook.reader.story.Script.user;
import static dev.turnbook.reader.story.TestSpan.NOON_NANOS;
import static dev.turnbook.reader.story.TestSpan.agent;
import static dev.turnbook.reader.story.TestSpan.model;
import static dev.turnbook.reader.story.TestSpan.span;
import static dev.turnbook.reader.story.TestSpan.tool;
import static dev.turnbook.reader.turn.Reading.tokens;
import static dev.turnbook.reader.turn.Reading.tools;
import static dev.turnbook.reader.turn.Reading.turnOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.reader.story.TestSpan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A model call or tool run that is recorded twice is one step, and two real ones stay two. */
class RecordedTwiceTest {
  private static TestSpan timed(TestSpan timed, int fromMs, int toMs) {
    return timed.during(NOON_NANOS + fromMs * 1_000_000L, NOON_NANOS + toMs * 1_000_000L);
  }

  private static TestSpan named(String name, String question) {
    return model().edited(otlp -> otlp.setName(name)).asked(question);
  }

  @ParameterizedTest
  @CsvSource({"q,1", "r,2"})
  void spansOfOneScopeAreOneCallOnlyWithTheSameWords(String question, int calls) {
    Turn turn =
        turnOf(
            span("main")
                .over(
                    agent().over(timed(named("Chain", "q").replying("a").using(5, 1), 10, 90)),
                    timed(named("Client", question).replying("a").using(5, 1), 20, 80)));
    assertThat(turn.steps()).hasSize(calls);
    assertThat(turn.usage()).isEqualTo(tokens(5L * calls, calls));
  }

  @Test
  void aRecordWithoutTokensIsKnownByItsWordsAndAddsNoToolCall() {
    Object asking = assistant(call("", "f", "1"));
    Turn turn =
        turnOf(
            agent()
                .over(
                    timed(model().from("framework").asked("q").giving(asking), 10, 90),
                    timed(model().from("client").asked("q").giving(asking).using(5, 1), 20, 80)));
    assertThat(turn.steps()).map(Step::name).containsExactly("gpt", "f");
    assertThat(turn.usage()).isEqualTo(tokens(5, 1));
  }

  @Test
  void twoEqualCallsThatTwoLibrariesRecordStayTwo() {
    TestSpan outer = timed(model().from("framework").using(5, 1), 10, 90);
    TestSpan inner = timed(model().from("client").using(5, 1), 20, 80);
    assertThat(turnOf(agent().over(outer, outer, inner, inner)).usage()).isEqualTo(tokens(10, 2));
  }

  private static TestSpan mcp(String name) {
    return tool(name).edited(otlp -> otlp.setName("tools/call " + name));
  }

  @Test
  void mcpClientAndServerSpansArePartOfTheirToolsRun() {
    TestSpan client = mcp("find").over(span("POST").over(mcp("find").returning("2")));
    assertThat(tools(tool("shop_find").forCall("c1").taking("1").over(client)))
        .containsExactly("shop_find(1)=2");
  }

  @Test
  void otherToolsThatAToolCallsAreSteps() {
    assertThat(tools(tool("plan").over(mcp("find")))).hasSize(2);
    assertThat(tools(tool("find").taking("1").over(tool("find").taking("2")))).hasSize(2);
    assertThat(tools(tool("find").over(mcp("find").taking("1"), mcp("find").taking("2"))))
        .hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"other,1", "one,2"})
  void toolSpansSideBySideAreOneRunOnlyFromTwoLibraries(String library, int runs) {
    TestSpan root =
        agent()
            .over(
                timed(tool("f").from("one").taking("1"), 10, 90),
                timed(tool("f").from(library).taking("1"), 20, 80));
    assertThat(tools(root)).hasSize(runs);
  }

  @ParameterizedTest
  @ValueSource(strings = {"call_1", "fc_1"})
  void theHistoryMayGiveACallAnotherId(String resultId) {
    TestSpan later =
        model()
            .given(user("q"), assistant(call("fc_1", "f", "1")), toolSays(result(resultId, "2")));
    TestSpan first = model().asked("q").giving(assistant(call("call_1", "f", "1")));
    assertThat(tools(agent().over(first, later, later))).containsExactly("~f(1)=2");
    assertThat(tools(agent().over(tool("f").forCall("call_1").taking("1"), later)))
        .containsExactly("f(1)=2");
  }

  @Test
  void aSecondCallWithTheSameArgumentsIsAnotherCall() {
    Object first = assistant(call("c1", "f", "1"));
    Object busy = toolSays(result("c1", "'busy'"));
    Object second = assistant(call("c2", "f", "1"));
    TestSpan root =
        agent()
            .over(
                model().asked("q").giving(first),
                model().given(user("q"), first, busy, second, toolSays(result("c2", "'done'"))));
    assertThat(tools(root)).containsExactlyInAnyOrder("~f(1)='busy'", "~f(1)='done'");
  }

  @Test
  void anMcpClientsWholeRequestIsTheSameCall() {
    TestSpan request = tool("book").taking("{\"tool_name\":\"book\",\"arguments\":{\"seat\":4}}");
    TestSpan books = tool("book").taking("{\"seat\":4}").returning("booked").over(request);
    assertThat(tools(agent().over(books))).containsExactly("book({'seat':4})='booked'");
  }
}
