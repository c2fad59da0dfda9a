package dev.turnbook.reader.turn;

import static dev.turnbook.reader.story.Script.json;
import static dev.turnbook.reader.story.TestSpan.model;
import static dev.turnbook.reader.turn.Reading.exchange;
import static dev.turnbook.reader.turn.Reading.steps;
import static dev.turnbook.reader.turn.Reading.turnOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShapesTest {
  /** In each shape the user asks q, and the model says "Wait" and calls f, which is down. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        {'model':'claude','messages':[{'role':'user','content':'q'},
         {'role':'assistant','content':[{'type':'thinking','thinking':'Hm'},{'type':'text','text':'Wait'},
          {'type':'tool_use','id':'c','name':'f','input':{'n':1}}]},
         {'role':'user','content':[{'type':'tool_result','tool_use_id':'c','content':'down','is_error':true}]}]}""",
        """
        {'model':'gpt','input':[{'role':'user','content':[{'type':'input_text','text':'q'}]},{'type':'reasoning'},
         {'role':'assistant','content':[{'type':'output_text','text':'Wait'}]},
         {'type':'function_call','call_id':'c','name':'f','arguments':{'n':1}},
         {'type':'function_call_output','call_id':'c','output':'down','is_error':true}]}""",
        """
        {'contents':[{'role':'user','parts':[{'text':'q'}]},
         {'role':'model','parts':[{'text':'Hm','thought':true},{'text':'Wait'},{'function_call':{'name':'f','args':{'n':1}}}]},
         {'role':'user','parts':[{'function_response':{'name':'f','response':{'error':'down'}}}]}]}""",
        """
        {'modelId':'nova','messages':[{'role':'user','content':[{'text':'q'},{'cachePoint':{'type':'default'}}]},
         {'role':'assistant','content':[{'reasoningContent':{'reasoningText':{'text':'Hm'}}},{'text':'Wait'},
           {'toolUse':{'toolUseId':'c','name':'f','input':{'n':1}}}]},
         {'role':'user','content':[{'toolResult':{'toolUseId':'c','content':[{'text':'down'}],'status':'error'}}]}]}""",
        """
        {'messages':[['user','q'],
         {'type':'ai','content':[{'type':'text','text':'Wait'},{'type':'tool_use','id':'c','name':'f','input':''}],
          'tool_calls':[{'id':'c','name':'f','args':{'n':1}}]},
         {'type':'tool','data':{'content':'down','tool_call_id':'c','status':'error'}}]}""",
        """
        [{'role':'user','parts':[{'type':'text','text':'q'}]},
         {'role':'assistant','parts':[{'type':'step-start'},{'type':'text','text':'Wait'},
          {'type':'tool-f','toolCallId':'c','state':'output-error','input':{'n':1},'errorText':'down'}]}]"""
      })
  void aFailedToolRoundInEachShape(String request) {
    Turn turn = turnOf(model().withJson("gen_ai.input.messages", request).replying("a"));
    assertThat(exchange(turn)).isEqualTo("q / a");
    assertThat(steps(turn, Step.Kind.TOOL))
        .extracting(Step::name, Step::input, Step::error, Step::preamble)
        .containsExactly(tuple("f", json("{'n':1}"), "down", "Wait"));
    assertThat(turn.flags()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'choices':[{'message':{'content':'a'},'finish_reason':'stop'},{'message':{'content':'b'}}]}",
        "{'model':'gpt','output':[{'type':'reasoning'},{'role':'assistant','content':[{'type':'output_text','text':'a'}]}]}",
        "{'type':'message','role':'assistant','content':[{'type':'text','text':'a'}]}",
        "{'candidates':[{'content':{'role':'model','parts':[{'text':'a'}]}}]}",
        "{'output':{'message':{'role':'assistant','content':[{'text':'a'}]}},'stopReason':'end_turn'}",
        "{'generations':[[{'text':'a'}]]}"
      })
  void aResponseInEachShape(String response) {
    assertThat(exchange(model().asked("q").withJson("output.value", response))).isEqualTo("q / a");
  }
}
