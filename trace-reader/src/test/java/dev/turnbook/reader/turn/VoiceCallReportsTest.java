package dev.turnbook.reader.turn;

import static dev.turnbook.reader.turn.Reading.tools;
import static dev.turnbook.reader.turn.Reading.turnsOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.reader.dialect.VoiceFacts;
import dev.turnbook.reader.label.Labels;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.voicecall.ElevenLabsCall;
import dev.turnbook.reader.voicecall.RetellCall;
import dev.turnbook.reader.voicecall.VapiCall;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import io.opentelemetry.proto.common.v1.KeyValue;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class VoiceCallReportsTest {
  private static final String ELEVEN_LABS =
      """
      {'conversation_id':'c1','status':'done','user_id':'u1',
       'metadata':{'start_time_unix_secs':1790000000,'call_duration_secs':20,'cost_fiat':0.5},
       'analysis':{'call_successful':'failure','evaluation_criteria_results':{'polite':{'result':'success','rationale':'Said please'}}},
       'transcript':[
        {'role':'agent','message':'Bakery.','time_in_call_secs':0,'tool_calls':null},
        {'role':'user','message':'Any rye?','time_in_call_secs':0},
        {'role':'agent','message':'One moment.','time_in_call_secs':0,'producing_llm':'m-1.5',
         'llm_usage':{'model_usage':{'m-1.5':{'input':{'tokens':7,'price':0.1},'input_cache_read':{'tokens':3},'output_total':{'tokens':2}}}},
         'conversation_turn_metrics':{'convai_ttf_audio_since_silence':{'elapsed_time':0.8}},
         'tool_calls':[{'request_id':'r','tool_name':'stock','params_as_json':'[1]'}]},
        {'role':'agent','message':null,'time_in_call_secs':0,'tool_results':[{'request_id':'r','result_value':'down','is_error':true,'tool_latency_secs':0.25}]},
        {'role':'agent','message':'I cannot...','time_in_call_secs':0,'interrupted':true},
        {'role':'user','message':'Bye','time_in_call_secs':0},
        {'role':'agent','message':'Goodbye.','time_in_call_secs':0,'tool_calls':[{'request_id':'e','tool_name':'end_call'}]}]}
      """;
  private static final String RETELL =
      """
      {'call_id':'c3','start_timestamp':1790000000000,'recording_url':'https://audio.example/3.wav',
       'recording_multi_channel_url':'javascript:alert(1)','call_cost':{'combined_cost':12},%s
       'transcript_with_tool_calls':[
        {'role':'user','content':'Open?','words':[{'start':1,'end':1.5}]},
        {'role':'tool_call_invocation','tool_call_id':'t','name':'hours','arguments':'{}'},
        {'role':'dtmf','digit':'1'},
        {'role':'tool_call_result','tool_call_id':'t','content':'nine'},
        {'role':'agent','content':'At nine.','words':[{'start':2.5,'end':3}]},
        {'role':'user','content':'Thanks','words':[]}]}
      """;

  @Test
  void anElevenLabsConversationKeepsItsOrderThoughEveryTimeTies() {
    List<Turn> turns = turnsOf(ElevenLabsCall.spans(json(ELEVEN_LABS), null));

    assertThat(turns)
        .map(Reading::exchange)
        .containsExactly("- / Bakery.", "Any rye? / I cannot...", "Bye / Goodbye.");
    Turn asked = turns.get(1);
    assertThat(asked.steps())
        .map(step -> step.kind().label())
        .containsExactly("stt", "llm", "tts", "tool", "tts");
    assertThat(asked.steps().get(3))
        .extracting(Step::preamble, Step::error, Step::durationMs)
        .containsExactly("One moment.", "down", 250L);
    assertThat(asked.voice()).isEqualTo(new Voice(null, true, 800L, List.of()));
    assertThat(asked.usage()).isEqualTo(new Usage(10, 2, 3, 0, 0, new BigDecimal("0.1")));
    assertThat(turns.get(2).usage().cost()).isEqualByComparingTo("0.4");
  }

  @Test
  void aKnowledgeBaseSearchIsARetrievalStep() {
    String call =
        """
        {'conversation_id':'c','transcript':[{'role':'user','message':'Any rye?'},
         {'role':'agent','rag_retrieval_info':{'retrieval_query':'rye','rag_latency_secs':0.12,'chunks':[{'document_id':'d'}]}},
         {'role':'agent','message':'Two.','rag_retrieval_info':null}]}""";
    List<Step> steps = turnsOf(ElevenLabsCall.spans(json(call), null)).get(0).steps();

    assertThat(steps).map(step -> step.kind().label()).containsExactly("stt", "retrieval", "tts");
    assertThat(steps.get(1))
        .extracting(Step::input, Step::output, Step::durationMs)
        .containsExactly(json("'rye'"), json("[{'document_id':'d'}]"), 120L);
  }

  @Test
  void idsAreStableAndATraceIdCanBeGiven() {
    assertThat(Spans.toRequest(ElevenLabsCall.spans(json(ELEVEN_LABS), null)))
        .isEqualTo(Spans.toRequest(ElevenLabsCall.spans(json(ELEVEN_LABS), null)));
    List<ReceivedSpan> spans = ElevenLabsCall.spans(json(ELEVEN_LABS), "ab".repeat(16));
    assertThat(spans)
        .allMatch(span -> span.hasValidIds() && span.traceId().equals("ab".repeat(16)));
    assertThat(ChatNames.split(spans)).containsOnlyKeys("c1");
    assertThat(Labels.userIds(spans)).containsExactly("u1");
  }

  @Test
  void verdictsBecomeEvaluationEvents() {
    assertThat(verdicts(ElevenLabsCall.spans(json(ELEVEN_LABS), null)))
        .containsExactly("0.0 failure call_successful", "1.0 success polite Said please");
    assertThat(
            verdicts(
                VapiCall.spans(json("{'call':{'id':'c'},'analysis':{'successEvaluation':'8'}}"))))
        .containsExactly("8.0 success_evaluation");
    assertThat(
            verdicts(
                RetellCall.spans(
                    json(
                        "{'call_id':'c','call_analysis':{'call_successful':true,'user_sentiment':'Neutral'}}"))))
        .containsExactly("1.0 true call_successful", "Neutral user_sentiment");
  }

  @Test
  void aVapiReportLeavesOutThePromptAndFailsOnAnError() {
    List<Turn> turns =
        turnsOf(
            VapiCall.spans(
                json(
                    """
        {'call':{'id':'c2'},'startedAt':'2026-09-21T14:13:20Z','endedReason':'pipeline-error-voice',
         'artifact':{'recording':{'stereoUrl':'https://audio.example/2.wav'},'messages':[
          {'role':'system','message':'Be brief','time':1790000000000},
          {'role':'bot','message':'Hello.','secondsFromStart':0.5},
          {'role':'user','message':'Any','time':1790000001000,'endTime':1790000001400},
          {'role':'user','message':'rye?','time':1790000001600,'endTime':1790000002000},
          {'role':'tool_calls','time':1790000002100,'toolCalls':[{'id':'t','function':{'name':'stock','arguments':'{}'}}]},
          {'role':'tool_call_result','toolCallId':'t','result':'two','time':1790000002300},
          {'role':'assistant','message':'Two.','time':1790000002900}]}}
        """)));

    assertThat(turns).map(Reading::exchange).containsExactly("- / Hello.", "Any rye? / Two.");
    assertThat(turns)
        .map(Turn::voice)
        .containsExactly(
            new Voice(
                null,
                false,
                null,
                List.of(new VoiceFacts.Recording("stereo", "https://audio.example/2.wav"))),
            new Voice(null, false, 900L, List.of()));
    assertThat(tools(turns.get(1))).containsExactly("stock({})='two'");
    assertThat(turns).map(Turn::failed).containsExactly(false, true);
  }

  @Test
  void aRetellCallHasAHigherEditionOnceAnalysed() {
    List<ReceivedSpan> ended = RetellCall.spans(json(RETELL.formatted("")));
    List<ReceivedSpan> analysed = RetellCall.spans(json(RETELL.formatted("'call_analysis':{},")));
    List<Turn> turns = turnsOf(ended);

    assertThat(turns).map(Reading::exchange).containsExactly("Open? / At nine.", "Thanks / -");
    assertThat(tools(turns.get(0))).containsExactly("hours({})='nine'");
    assertThat(turns.get(0).voice())
        .isEqualTo(
            new Voice(
                null,
                false,
                1000L,
                List.of(new VoiceFacts.Recording("mono", "https://audio.example/3.wav"))));
    assertThat(turns.get(1).usage().cost()).isEqualByComparingTo("0.12");
    assertThat(analysed.get(0).traceId()).isEqualTo(ended.get(0).traceId());
    assertThat(edition(analysed)).isGreaterThan(edition(ended));
  }

  @ParameterizedTest
  @CsvSource({"-1, -1.0", "\"-0.5\", -0.5", "1e-7, 1.0E-7"})
  void aVerdictKeepsAnyNumber(String sent, String value) {
    String report = "{'call':{'id':'c'},'analysis':{'successEvaluation':%s}}".formatted(sent);

    assertThat(verdicts(VapiCall.spans(json(report))))
        .containsExactly(value + " success_evaluation");
  }

  @Test
  void vapisMetadataAndScoresAreReadWhereverTheyStand() {
    List<ReceivedSpan> spans =
        VapiCall.spans(
            json(
                """
        {'assistant':{'metadata':{'user_id':'nobody','shop':'north'}},
         'call':{'id':'c','assistantOverrides':{'metadata':{'user_id':'u1'}}},
         'artifact':{'scorecards':{'a':{'name':'Care','score':7,'scoreNormalized':70}},
          'structuredOutputs':{'b':{'name':'Solved','result':true},'c':{'name':'Stars','result':4},
           'd':{'name':'Caller','result':'Ann'},'e':{'name':'Phone','result':5550100}}}}"""));

    assertThat(Labels.userIds(spans)).containsExactly("u1");
    assertThat(spans.get(0).attributes().get("metadata").getStringValue()).contains("north");
    assertThat(verdicts(spans)).containsExactly("70.0 Care", "1.0 true Solved", "4.0 Stars");
  }

  @ParameterizedTest
  @CsvSource({
    "worker-shutdown, true",
    "assistant-join-timed-out, true",
    "twilio-failed-to-connect-call, true",
    "customer-ended-call, false",
    "silence-timed-out, false"
  })
  void vapisFaultsFailTheCall(String reason, boolean failed) {
    String report = "{'call':{'id':'c'},'endedReason':'%s','artifact':{'transcript':'User: Hi'}}";

    assertThat(turnsOf(VapiCall.spans(json(report.formatted(reason)))).get(0).failed())
        .isEqualTo(failed);
  }

  @ParameterizedTest
  @CsvSource({
    "dial_failed, true",
    "sip_routing_error, true",
    "error_asr, true",
    "dial_busy, false"
  })
  void retellsFaultsFailTheCall(String reason, boolean failed) {
    String call = "{'call_id':'c','disconnection_reason':'%s','transcript':'User: Hi'}";

    assertThat(turnsOf(RetellCall.spans(json(call.formatted(reason)))).get(0).failed())
        .isEqualTo(failed);
  }

  @Test
  void retellsStorageSettingDecidesWhatIsKept() {
    String call =
        """
        {%s,'call_id':'c','agent_id':'desk','from_number':'RAW','to_number':'RAW','transcript':'User: RAW',
         'transcript_object':[{'role':'user','content':'RAW'}],'recording_url':'https://audio.example/RAW',
         'metadata':{'a':'RAW'},'retell_llm_dynamic_variables':{'a':'RAW'},'call_analysis':{'call_summary':'RAW'},
         'scrubbed_transcript_with_tool_calls':[{'role':'user','content':'I am [name]'}],
         'scrubbed_call_analysis':{'call_summary':'[name] called'}}""";
    UnaryOperator<String> stored =
        setting -> Spans.toRequest(RetellCall.spans(json(call.formatted(setting)))).toString();

    assertThat(stored.apply("'data_storage_setting':'everything'")).contains("RAW");
    assertThat(stored.apply("'data_storage_setting':'everything_except_pii'"))
        .contains("I am [name]", "[name] called")
        .doesNotContain("RAW");
    assertThat(
            List.of(
                "'data_storage_setting':'basic_attributes_only'",
                "'data_storage_setting':'something_new'",
                "'opt_out_sensitive_data_storage':true"))
        .map(stored)
        .allSatisfy(text -> assertThat(text).contains("desk").doesNotContain("RAW", "[name]"));
  }

  @Test
  void aFlatTranscriptIsTheLastResort() {
    assertThat(
            turnsOf(
                RetellCall.spans(
                    json(
                        "{'call_id':'c','transcript':'Agent: Hi\\nUser: Open?\\nAgent: Yes: now.'}"))))
        .map(Reading::exchange)
        .containsExactly("- / Hi", "Open? / Yes: now.");
  }

  @Test
  void aTextChatHasNoVoice() {
    Turn turn =
        turnsOf(
                ElevenLabsCall.spans(
                    json(
                        ELEVEN_LABS
                            .replace("'cost_fiat'", "'text_only':true,'cost_fiat'")
                            .replace("convai_ttf_audio", "other")),
                    null))
            .get(1);
    assertThat(turn.voice()).isNull();
    assertThat(turn.steps()).map(Step::kind).containsExactly(Step.Kind.LLM, Step.Kind.TOOL);
  }

  @Test
  void onlyTheCallsIdIsRequired() {
    assertThat(
            turnsOf(
                RetellCall.spans(
                    json(
                        "{'call_id':'c','start_timestamp':1e400,'transcript_object':[7,{'role':'user','words':{}}],'call_cost':[]}"))))
        .noneMatch(Turn::hasWords);
    assertThatThrownBy(() -> RetellCall.spans(json("{'call_id':7}")))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("call.call_id");
    assertThatThrownBy(() -> VapiCall.spans(json("{}"))).hasMessageContaining("message.call.id");
    assertThatThrownBy(() -> ElevenLabsCall.spans(json("[]"), null))
        .hasMessageContaining("conversation_id");
  }

  private static long edition(List<ReceivedSpan> spans) {
    return spans.get(0).origin().resourceAttributes().get("turnbook.edition").getIntValue();
  }

  private static List<String> verdicts(List<ReceivedSpan> spans) {
    return spans.get(0).otlp().getEventsList().stream()
        .filter(event -> event.getName().equals("gen_ai.evaluation.result"))
        .map(
            event ->
                event.getAttributesList().stream()
                    .map(KeyValue::getValue)
                    .map(
                        value ->
                            value.hasDoubleValue()
                                ? Double.toString(value.getDoubleValue())
                                : value.getStringValue())
                    .collect(Collectors.joining(" ")))
        .toList();
  }

  private static JsonNode json(String singleQuoted) {
    return Json.INPUT.readTree(singleQuoted.replace('\'', '"'));
  }
}
