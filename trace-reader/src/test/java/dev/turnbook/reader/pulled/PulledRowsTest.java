package dev.turnbook.reader.pulled;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.span.Editions;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Turns;
import dev.turnbook.shared.json.Json;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class PulledRowsTest {
  private static final PulledChat CHAT =
      new PulledChat("chat", Instant.parse("2026-12-31T00:00:00Z"));
  private static final String TRACE = "7c1e5a90b3d24f68a1c09e7d5b3f2a41";

  /** Rows in single-quoted JSON. Each takes the fields that it leaves out from {@code common}. */
  private static List<JsonNode> rows(String common, String... rows) {
    return Stream.of(rows)
        .map(row -> Json.INPUT.readTree(('{' + common + ',' + row + '}').replace('\'', '"')))
        .toList();
  }

  private static List<ReceivedSpan> langfuse(String... rows) {
    return LangfuseRows.ofObservations(
        CHAT,
        TRACE,
        rows("'traceId':'" + TRACE + "','startTime':'2026-12-30T09:15:00.000Z'", rows));
  }

  private static Turn langSmith(String... runs) {
    return only(
        LangSmithRuns.of(
            CHAT,
            TRACE,
            rows(
                "'trace_id':'"
                    + TRACE
                    + "','start_time':'2026-12-30T09:15:00.000000','metadata':{'thread_id':'chat'}",
                runs)));
  }

  private static Turn only(List<ReceivedSpan> spans) {
    List<Turn> turns = Turns.read(spans);
    assertThat(turns).hasSize(1);
    return turns.get(0);
  }

  private static String exchange(Turn turn) {
    return turn.user().text() + '>' + turn.reply().text();
  }

  @Test
  void theLatestVersionOfALangfuseRowCounts() {
    String row = "'id':'r','sessionId':'chat','input':'Open?','output':'%s','updatedAt':'%s'";
    String draft = row.formatted("Let me", "2026-12-30T09:15:01Z");
    String last = row.formatted("At nine.", "2026-12-30T09:15:01.200Z");

    assertThat(List.of(langfuse(draft, last), langfuse(last, draft)))
        .map(spans -> exchange(only(spans)))
        .containsOnly("Open?>At nine.");
  }

  @Test
  void hexIdsAreKeptAndOthersAreHashedWhole() {
    assertThat(langfuse("'id':'a41f09c2d7e3b856','sessionId':'chat'"))
        .singleElement()
        .satisfies(
            span -> assertThat(span.traceId() + span.id()).isEqualTo(TRACE + "a41f09c2d7e3b856"));
    assertThat(PulledIds.trace("", "7c1e5a90-b3d2-4f68-a1c0-9e7d5b3f2a41"))
        .isEqualTo(PulledIds.trace("other", TRACE));
    assertThat(PulledIds.trace("one", "turn-1"))
        .hasSize(16)
        .isNotEqualTo(PulledIds.trace("two", "turn-1"));
    assertThat(ReceivedSpan.isSpanId(PulledIds.span("0000000000000000"))).isTrue();
  }

  @Test
  void aTraceIsTheChatsThatIsNamedNearestItsRoot() {
    assertThat(
            langfuse(
                "'id':'root','sessionId':'other'",
                "'id':'child','parentObservationId':'root','sessionId':'chat'"))
        .isEmpty();
    assertThat(langfuse("'id':'root'")).isEmpty();

    List<ReceivedSpan> spans =
        langfuse(
            "'id':'root','name':'root','metadata':{'session_id':'third'}",
            "'id':'a','name':'ours','parentObservationId':'root','sessionId':'chat'",
            "'id':'b','name':'theirs','parentObservationId':'a','sessionId':'other'",
            "'id':'c','name':'below theirs','parentObservationId':'b'",
            "'id':'d','name':'orphan','parentObservationId':'missing'");

    assertThat(spans).map(ReceivedSpan::name).containsExactlyInAnyOrder("root", "ours", "orphan");
    assertThat(ChatNames.split(spans)).containsOnlyKeys("chat");
  }

  @Test
  void damagedRowsCostNoOtherRow() {
    assertThat(
            langfuse(
                "'id':'a','sessionId':'chat','parentObservationId':'b','endTime':'1999-01-01T00:00:00Z'",
                "'id':'b','parentObservationId':'a','startTime':'soon','usageDetails':7,'name':[]",
                "'id':'a','sessionId':'chat'",
                "'id':null"))
        .hasSize(2)
        .allSatisfy(
            span ->
                assertThat(span.otlp().getEndTimeUnixNano())
                    .isPositive()
                    .isEqualTo(span.otlp().getStartTimeUnixNano()));
  }

  @Test
  void anEmptyTraceRecordTakesWordsAndFailureFromItsChild() {
    Turn turn =
        only(
            langfuse(
                "'id':'t-" + TRACE + "','type':'SPAN','sessionId':'chat','input':null,'output':''",
                "'id':'a','parentObservationId':'t-"
                    + TRACE
                    + "','type':'GENERATION','providedModelName':'m','model':'','level':'ERROR','statusMessage':'cut off',"
                    + "'input':'[{\\'role\\':\\'user\\',\\'content\\':\\'q\\'}]','output':'a','costDetails':{'input':1e-7,'output':2e-7}"));

    assertThat(exchange(turn)).isEqualTo("q>a");
    assertThat(turn.failed()).isTrue();
    assertThat(turn.steps())
        .map(step -> step.model() + ' ' + step.error())
        .containsExactly("m cut off");
    assertThat(turn.usage().cost()).isEqualByComparingTo("0.0000003");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'inputs':{'messages':[[{'lc':1,'type':'constructor','id':['langchain','HumanMessage'],'kwargs':{'content':'q'}}]]},'outputs':{'generations':[[{'text':'a','message':{'lc':1,'type':'constructor','id':['langchain','AIMessage'],'kwargs':{'content':'a'}}}]]}",
        "'inputs':{'model':'m','messages':[{'role':'user','content':'q'}]},'outputs':{'choices':[{'message':{'role':'assistant','content':'a'}}]}",
        "'inputs':{'instructions':'be brief','input':'q'},'outputs':{'output':[{'type':'reasoning','summary':[]},{'type':'message','role':'assistant','content':[{'type':'output_text','text':'a'}]}]}",
        "'run_type':'chain','inputs':{'messages':[['user','q']]},'outputs':{'messages':[{'type':'human','content':'old'},{'type':'ai','content':'older'},{'type':'human','content':'q'},{'type':'ai','content':'a'}]}"
      })
  void eachProducersMessagesAreRead(String fields) {
    Turn turn = langSmith("'id':'root','run_type':'llm'," + fields);

    assertThat(exchange(turn)).isEqualTo("q>a");
    assertThat(turn.startedAt()).isEqualTo("2026-12-30T09:15:00Z");
  }

  @Test
  void aFailedRunKeepsItsError() {
    Turn turn =
        langSmith(
            "'id':'root','run_type':'CHAIN','status':'ERROR','inputs':{'input':'q'},'outputs':null",
            "'id':'tool','parent_run_ids':['root'],'run_type':'TOOL','name':'find','status':'ERROR','error':'timed out'");

    assertThat(turn.failed()).isTrue();
    assertThat(turn.steps()).map(Step::error).containsExactly("timed out");
  }

  @Test
  void aRunGivesWayToItsTwinSentByOtlpInAnyOrder() {
    List<ReceivedSpan> read =
        LangSmithRuns.of(
            CHAT,
            TRACE,
            rows(
                "'trace_id':'"
                    + TRACE
                    + "','start_time':'2026-12-30T09:15:00.000000','metadata':{'thread_id':'chat'}",
                "'id':'root','name':'agent','inputs':{'input':'q'},'outputs':{'output':'a'}",
                "'id':'one','parent_run_id':'root','run_type':'tool','name':'find'",
                "'id':'two','parent_run_id':'root','run_type':'tool','name':'find','start_time':'2026-12-30T09:15:01'"));
    ReceivedSpan root = sent(read, "agent", "00000000000000a1", "");
    ReceivedSpan tool = sent(read, "find", "00000000000000a2", root.id());
    for (List<List<ReceivedSpan>> order :
        List.of(
            List.of(read, List.of(root), List.of(tool)),
            List.of(read, List.of(tool), List.of(root), read),
            List.of(List.of(root, tool), read))) {
      List<ReceivedSpan> trace = List.of();
      for (List<ReceivedSpan> arrived : order) {
        trace = Editions.current(trace, arrived);
      }
      assertThat(trace).hasSize(3).contains(root, tool);
      assertThat(trace).map(ReceivedSpan::parentId).containsOnly(null, root.id());
      assertThat(exchange(only(trace))).isEqualTo("q>a");
      assertThat(only(trace).steps()).hasSize(2);
    }
  }

  /** The earliest run of that name, as its app would send it: with other ids and a finer clock. */
  private static ReceivedSpan sent(List<ReceivedSpan> runs, String name, String id, String parent) {
    var run =
        runs.stream()
            .filter(span -> span.name().equals(name))
            .min(ReceivedSpan.BY_START)
            .orElseThrow()
            .otlp();
    var request = ExportTraceServiceRequest.newBuilder();
    request
        .addResourceSpansBuilder()
        .addScopeSpansBuilder()
        .addSpans(
            run.toBuilder()
                .setSpanId(ByteString.fromHex(id))
                .setParentSpanId(ByteString.fromHex(parent))
                .setStartTimeUnixNano(run.getStartTimeUnixNano() + 700)
                .setEndTimeUnixNano(run.getEndTimeUnixNano() + 700));
    return Spans.of(request.build()).get(0);
  }
}
