package dev.turnbook.quality.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.command.provider.integration.ProviderClient;
import dev.turnbook.command.provider.integration.ProviderFailure;
import dev.turnbook.shared.json.Json;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ModelApisTest {
  private static final ModelApi OPENAI = new OpenAiApi();
  private static final ModelApi ANTHROPIC = new AnthropicApi();
  private static final String LOCAL = "http://localhost:11434/v1";
  private static final JsonNode SCHEMA =
      json(
          "{'type':'object','properties':{'maximum':{'type':'array','maxItems':3,'items':{'type':'number','minimum':0}}}}");
  private static final ModelRequest FOR_JSON =
      ModelRequest.forJson("m", "Judge.", "chat", SCHEMA, 50);

  private static JsonNode json(String text) {
    return Json.OWN.readTree(text.replace('\'', '"'));
  }

  private static JsonNode messagesAfter(ModelApi api, ModelReply reply) {
    var turns =
        List.<ModelRequest.Turn>of(
            new ModelRequest.Asked("q"), new ModelRequest.Answered(reply, List.of("result")));
    return api.body(new ModelRequest("m", "i", turns, List.of(), null, 50), LOCAL).path("messages");
  }

  @ParameterizedTest
  @CsvSource({
    "https://api.openai.com/v1, max_completion_tokens",
    "https://shop.openai.azure.com/openai/v1, max_completion_tokens",
    "https://openrouter.ai/api/v1, max_tokens",
    "http://localhost:11434/v1, max_tokens"
  })
  void eachServerGetsTheLimitThatItObeys(String baseUrl, String limit) {
    JsonNode body = OPENAI.body(FOR_JSON, baseUrl);
    assertThat(body.propertyNames()).containsExactly("model", limit, "messages", "response_format");
    assertThat(body.at("/response_format/json_schema/schema")).isEqualTo(SCHEMA);
  }

  @Test
  void anthropicGetsASchemaWithoutBoundsAtAnAddressWithOneVersion() {
    assertThat(ANTHROPIC.body(FOR_JSON, LOCAL).at("/output_config/format/schema"))
        .isEqualTo(
            json(
                "{'type':'object','properties':{'maximum':{'type':'array','items':{'type':'number'}}}}"));
    assertThat(SCHEMA.toString()).contains("maxItems");
    assertThat(Stream.of("https://a", "https://a/v1").map(ANTHROPIC::chatUrl))
        .containsOnly("https://a/v1/messages");
  }

  @Test
  void anthropicsThinkingGoesBackUnchanged() throws ModelFailure {
    String thinking =
        "{'type':'thinking','thinking':'hm','signature':'s'},{'type':'redacted_thinking','data':'d'}";
    String call = "{'type':'tool_use','id':'a','name':'t','input':{}}";
    ModelReply reply =
        ANTHROPIC.read(
            json(
                "{'content':[%s,{'type':'text','text':' '},%s],'usage':{'input_tokens':1,'cache_read_input_tokens':2,'output_tokens':4}}"
                    .formatted(thinking, call)));
    assertThat(reply.text()).isBlank();
    assertThat(reply.tokens()).isEqualTo(new ModelReply.Tokens(3, 4));
    JsonNode messages = messagesAfter(ANTHROPIC, reply);
    assertThat(messages.at("/1/content")).isEqualTo(json("[" + thinking + "," + call + "]"));
    assertThat(messages.at("/2/content"))
        .isEqualTo(json("[{'type':'tool_result','tool_use_id':'a','content':'result'}]"));
  }

  @Test
  void aCompatibleServersReasoningGoesBackAndItsCallGetsAnId() throws ModelFailure {
    ModelReply reply =
        OPENAI.read(
            json(
                "{'choices':[{'message':{'content':null,'reasoning_content':'hm','tool_calls':[{'extra_content':{'s':1},'function':{'name':'t','arguments':''}}]}}]}"));
    assertThat(reply.toolCalls())
        .containsExactly(new ModelReply.ToolCall("call_0", "t", json("{}")));
    JsonNode messages = messagesAfter(OPENAI, reply);
    assertThat(messages.get(2))
        .isEqualTo(
            json(
                "{'role':'assistant','content':'','reasoning_content':'hm','tool_calls':[{'extra_content':{'s':1},'id':'call_0','type':'function','function':{'name':'t','arguments':'{}'}}]}"));
    assertThat(messages.at("/3/tool_call_id").asString()).isEqualTo("call_0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'{}'",
        "'<think>{ or ]</think> ```json {}```'",
        "[{'type':'thinking','text':'hm'},{'type':'text','text':'{'},{'type':'text','text':'}'}]"
      })
  void theAnswerIsFoundInEachFormOfContent(String content) throws ModelFailure {
    ModelReply reply =
        OPENAI.read(
            json(
                "{'choices':[{'message':{'content':%s,'tool_calls':null}}],'usage':{'prompt_tokens':-5}}"
                    .formatted(content)));
    assertThat(reply.json()).isEqualTo(json("{}"));
    assertThat(reply.tokens()).isEqualTo(ModelReply.Tokens.NONE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      true  | {'choices':[{'message':{'refusal':'No'}}]}                     | REFUSED
      true  | {'choices':[{'message':{'content':[{'refusal':'No'}]}}]}       | REFUSED
      true  | {'choices':[{'message':{},'finish_reason':'length'}]}          | BAD_ANSWER
      true  | {'choices':[{'message':{},'finish_reason':'error'}]}           | PASSING
      true  | {'content':[]}                                                 | SET_UP
      false | {'content':[],'stop_reason':'refusal'}                         | REFUSED
      false | {'content':[],'stop_reason':'model_context_window_exceeded'}   | BAD_ANSWER
      false | {'choices':[]}                                                 | SET_UP
      """)
  void aReplyThatIsNoAnswerFails(boolean ofOpenAi, String body, ModelFailure.Kind kind) {
    assertThatThrownBy(() -> (ofOpenAi ? OPENAI : ANTHROPIC).read(json(body)))
        .isInstanceOfSatisfying(
            ModelFailure.class, failure -> assertThat(failure.kind()).isEqualTo(kind));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      400 | {'error':{'code':'context_length_exceeded','message':'secret'}}                     | REFUSED | too long
      400 | {'error':{'type':'invalid_request_error','message':'prompt is too long: secret'}}   | REFUSED | too long
      400 | {'error':{'code':400,'type':'exceed_context_size_error'}}                           | REFUSED | too long
      400 | {'error':{'message':'Your credit balance is too low'}}                              | SET_UP  | no credit
      429 | {'error':{'type':'insufficient_quota'}}                                             | SET_UP  | no credit
      404 | {'error':{'type':'not_found_error','message':'model: secret'}}                      | SET_UP  | no model of this name
      404 | {'object':'error','message':'The model secret does not exist.'}                     | SET_UP  | no model of this name
      404 | null                                                                                | SET_UP  | baseUrl
      400 | {'error':{'message':'secret does not support tools'}}                               | SET_UP  | does not support
      403 | {'error':{'code':403,'metadata':{'flagged_input':'secret'}}}                        | REFUSED | content filter
      529 | {'error':{'type':'overloaded_error'}}                                               | PASSING | overloaded
      400 | {'error':{'code':'secret','message':'Bad input: Your credit balance is too low'}}   | REFUSED | answered 400
      200 | {'error':{'code':402,'message':'secret'}}                                           | SET_UP  | no credit
      200 | {'choices':[{'message':{},'error':{'code':502}}]}                                   | PASSING | answered 502
      200 | {'error':'secret'}                                                                  | PASSING | reported an error
      """)
  void anErrorIsNamedAndNeverQuoted(int status, String body, ModelFailure.Kind kind, String words) {
    ProviderFailure refusal =
        status == 200 ? null : new ProviderFailure("The provider answered " + status, status, null);
    ModelFailure failure =
        ProviderError.in(new ProviderClient.Answer(json(body), refusal)).orElseThrow().failure();
    assertThat(failure.kind()).isEqualTo(kind);
    assertThat(failure.detail()).contains(words).doesNotContain("secret");
  }
}
