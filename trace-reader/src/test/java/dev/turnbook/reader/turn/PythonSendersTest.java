package dev.turnbook.reader.turn;

import static dev.turnbook.reader.story.Script.assistant;
import static dev.turnbook.reader.story.Script.call;
import static dev.turnbook.reader.story.Script.quoted;
import static dev.turnbook.reader.story.Script.user;
import static dev.turnbook.reader.story.TestSpan.agent;
import static dev.turnbook.reader.story.TestSpan.model;
import static dev.turnbook.reader.story.TestSpan.span;
import static dev.turnbook.reader.story.TestSpan.tool;
import static dev.turnbook.reader.turn.Reading.chatOf;
import static dev.turnbook.reader.turn.Reading.exchange;
import static dev.turnbook.reader.turn.Reading.steps;
import static dev.turnbook.reader.turn.Reading.tools;
import static dev.turnbook.reader.turn.Reading.turnOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.turnbook.reader.story.TestSpan;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the Python SDKs' sources send, and no recording holds. */
class PythonSendersTest {
  private static final String RETRY =
      "Validation feedback:\nToo long.\n\nFix the errors and try again.";

  private static TestSpan langfuse(String type, String input, String output) {
    return span("f")
        .with("langfuse.observation.type", type)
        .with("langfuse.observation.input", input)
        .with("langfuse.observation.output", output);
  }

  private static TestSpan adkTool(String id, String response) {
    return tool("f")
        .forCall(id)
        .with("gcp.vertex.agent.tool_call_args", "{}")
        .withJson("gcp.vertex.agent.tool_response", response);
  }

  @Test
  void openLlmetrysLangChainHandlerGivesTheModelAnUnknownRole() {
    TestSpan asks =
        model()
            .asked("q")
            .with("gen_ai.completion.0.role", "unknown")
            .with("gen_ai.completion.0.content", "\"\"")
            .with("gen_ai.completion.0.tool_calls.0.name", "f");
    TestSpan answers =
        model()
            .with("gen_ai.completion.0.role", "unknown")
            .with("gen_ai.completion.0.content", "a");
    Turn turn = turnOf(span("turn").over(asks, answers));
    assertThat(exchange(turn)).isEqualTo("q / a");
    assertThat(steps(turn, Step.Kind.TOOL))
        .extracting(Step::name, Step::preamble)
        .containsExactly(tuple("f", null));
  }

  @Test
  void openLlmetryWritesBedrocksBlocksAsText() {
    TestSpan call =
        model()
            .with("gen_ai.prompt.0.role", "user")
            .withJson("gen_ai.prompt.0.content", "[{'text':'q'}]")
            .replying("a");
    assertThat(exchange(call)).isEqualTo(quoted("[{'text':'q'}] / a"));
    assertThat(exchange(call.from("opentelemetry.instrumentation.bedrock"))).isEqualTo("q / a");
  }

  @Test
  void bedrocksPicturesAreReferences() {
    Turn turn =
        turnOf(
            model()
                .withJson(
                    "gen_ai.input.messages",
                    """
                    [{'role':'user','content':[{'image':{'format':'png','source':{'bytes':'AAAA'}}},
                     {'document':{'format':'pdf','source':{'s3Location':{'uri':'s3://bills/1'}}}}]}]"""));
    assertThat(turn.user().parts())
        .containsExactly(
            new Part.Blob("image", "image/png", 3), new Part.Uri("document", null, "s3://bills/1"));
    assertThat(turn.flags()).isEmpty();
  }

  @Test
  void langChainsToolArgumentsArePrintedByPython() {
    TestSpan root =
        agent()
            .over(
                model()
                    .asked("q")
                    .giving(
                        assistant(
                            call("a", "f", "{'s':'None','b':true}"),
                            call("b", "f", "{'s':null,'b':false}"))),
                langfuse("tool", "{'s': None, 'b': False}", "2"),
                langfuse("tool", "{'s': 'None', 'b': True}", "1"));
    assertThat(tools(root))
        .containsExactly("f({'s':null,'b':false})=2", "f({'s':'None','b':true})=1");
    assertThat(steps(turnOf(root), Step.Kind.TOOL)).map(Step::callId).containsExactly("b", "a");
  }

  @Test
  void langfusesToolDefinitionsAreNoResults() {
    String asked =
        quoted(
            """
            [{'role':'user','content':'q'},
             {'role':'tool','content':{'type':'function','function':{'name':'f','parameters':{}}}},
             {'role':'tool','content':{'name':'g','input_schema':{}}}]""");
    TestSpan call = langfuse("generation", asked, "a");
    assertThat(chatOf(call, call)).map(Reading::exchange).containsExactly("q / a", "q / a");
  }

  @Test
  void pydanticAisRetryPromptIsNotTheUsers() {
    Map<String, Object> rejected = new HashMap<>(assistant("draft"));
    rejected.put("finish_reason", "stop");
    TestSpan run =
        agent()
            .with(
                "pydantic_ai.all_messages",
                Json.OWN.writeValueAsString(
                    List.of(user("q"), rejected, user(RETRY), assistant("a"))))
            .over(
                model().with("model_request_parameters", "{}").asked("q").giving(rejected),
                model()
                    .with("model_request_parameters", "{}")
                    .given(user("q"), rejected, user(RETRY))
                    .replying("a"));
    assertThat(exchange(run)).isEqualTo("q / a");
    assertThat(turnOf(run).flags()).isEmpty();
    assertThat(exchange(run.lost())).isEqualTo("q / a");
  }

  @Test
  void adkHasPlaceholdersOnAToolThatThrew() {
    Turn turn =
        turnOf(
            agent()
                .over(
                    model().asked("q").giving(assistant(call("c", "f", "{}"))),
                    adkTool("<not specified>", "{'result':'<not specified>'}").failing("down")));
    assertThat(tools(turn)).containsExactly("f({})=null");
    assertThat(steps(turn, Step.Kind.TOOL))
        .extracting(Step::callId, Step::error)
        .containsExactly(tuple("c", "down"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"false", "''", "0", "[]"})
  void anEmptyErrorInAResultIsNoFailure(String error) {
    String response = "{'error':" + error + "}";
    TestSpan answers =
        model()
            .withJson(
                "gen_ai.input.messages",
                """
                [{'role':'model','parts':[{'function_call':{'name':'f','args':{}}}]},
                 {'role':'user','parts':[{'function_response':{'name':'f','response':%s}}]}]"""
                    .formatted(response));
    Turn turn = turnOf(agent().over(adkTool("c", response), answers));
    assertThat(steps(turn, Step.Kind.TOOL)).singleElement().extracting(Step::error).isNull();
  }

  @Test
  void openInferencesFunctionCallAndReasoning() {
    String message = "llm.output_messages.0.message.";
    TestSpan asks =
        span("llm")
            .with("openinference.span.kind", "LLM")
            .with(message + "role", "assistant")
            .with(message + "function_call_name", "f")
            .with(message + "function_call_arguments_json", "{}");
    TestSpan answers =
        span("llm")
            .with("openinference.span.kind", "LLM")
            .with(message + "role", "assistant")
            .with(message + "content", "a")
            .with(message + "contents.0.message_content.type", "reasoning")
            .with(message + "contents.0.message_content.text", "Hm");
    Turn turn = turnOf(agent().asked("q").over(asks, answers));
    assertThat(exchange(turn)).isEqualTo("q / a");
    assertThat(tools(turn)).containsExactly("~f({})=null");
    assertThat(turn.flags()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{'text':'Pick one','choices':['a','b']}", "{'drug':'x','usage':'twice a day'}"})
  void aModelsOwnJsonIsNoProvidersResponse(String reply) {
    assertThat(exchange(langfuse("generation", "q", quoted(reply))))
        .isEqualTo("q / " + quoted(reply));
  }
}
