package dev.turnbook.command.provider.voice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.query.conversation.search.Passage;
import dev.turnbook.query.conversation.search.Terms;
import dev.turnbook.query.projection.PointInTimeProjector;
import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.TurnKey;
import dev.turnbook.shared.message.Message;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** However a long call's spans arrive, its rows are those of reading them all at once. */
class LongCallTest {

  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path folder) {
    server = new TestServer(folder);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @ParameterizedTest(name = "{0}, seed {1}")
  @CsvSource({"LIVEKIT,0", "PIPECAT,1", "TRACEAI,2", "LIVEKIT,3", "PIPECAT,4", "TRACEAI,5"})
  void afterEveryBatchTheRowsAreThoseOfAWholeRead(TracedCall.Shape shape, int seed) {
    Api api = server.newWorkspace();
    Random random = new Random(seed);
    boolean built = false;
    for (List<TestSpan> batch : new TracedCall(shape, "call", random, 12).batches(20)) {
      send(api, batch);
      // The first batches may have no words.
      built = built || api.find("call").isPresent();
      if (built) {
        assertIsWholeRead(server, api, "call");
      }
    }
    assertThat(built).as("a conversation was built").isTrue();
  }

  @Test
  void anImportedTranscriptIsMatchedAsItsCallGrows() {
    Api api = server.newWorkspace();
    api.importMessages(
            "call",
            IntStream.range(0, 30)
                .boxed()
                .flatMap(i -> Stream.of(Chats.user("question" + i), Chats.assistant("reply" + i)))
                .toArray(Message[]::new))
        .ok();
    List<TestSpan> spans =
        new TracedCall(TracedCall.Shape.PIPECAT, "call", new Random(1), 0).turns(30);
    send(api, spans.subList(0, 90));
    for (TestSpan span : spans.subList(90, spans.size())) {
      api.send(span);
      assertIsWholeRead(server, api, "call");
    }
  }

  @Test
  void nodesThatTakeTurnsNoticeEachOthersSpans(@TempDir Path one, @TempDir Path other) {
    Map<String, String> settings = Stores.cluster();
    try (TestServer first = new TestServer(one, settings);
        TestServer second = new TestServer(other, settings)) {
      Api api = first.newWorkspace();
      List<Api> nodes = List.of(api, second.admin().withKey(api.key()));
      Random random = new Random(1);
      List<TestSpan> spans = new TracedCall(TracedCall.Shape.PIPECAT, "call", random, 0).turns(16);
      send(api, spans.subList(0, 40));
      for (int i = 40; i < spans.size(); i++) {
        nodes.get(i / 4 % 2).send(spans.get(i));
        assertThat(api.stat("spans")).isEqualTo(i + 1);
        assertIsWholeRead(first, api, "call");
      }
    }
  }

  @Test
  void heldSpansAreCountedOnceAndAllPlaced() {
    Api api = server.newWorkspace();
    TracedCall call = new TracedCall(TracedCall.Shape.LIVEKIT, null, new Random(1), 0);
    List<TestSpan> spans = call.turns(10);
    send(api, spans.subList(0, 40));
    spans.subList(40, spans.size()).forEach(api::send);
    api.send(spans.get(45));
    assertThat(api.stat("heldSpans")).isEqualTo(spans.size());

    api.send(call.root().with("session.id", "named"));

    assertThat(api.stat("heldSpans")).isZero();
    assertThat(Chats.exchanges(api.read("named"))).hasSize(10);
  }

  @Test
  void aSpanThatNamesAnotherChatOrATestIsNotJustAdded() {
    Api api = server.newWorkspace();
    TracedCall call = growing(api);

    api.send(aLateSpan(call).with("voxli_test_id", "test"));
    assertThat(api.find("call")).isEmpty();

    api = server.newWorkspace();
    call = growing(api);
    api.send(aLateSpan(call).with("session.id", "other").saying("Hello", "Hi"));
    assertThat(Chats.exchanges(api.read("other"))).containsExactly("Hello>Hi");
  }

  @Test
  void anErasedCallTakesNoMoreSpans() {
    Api api = server.newWorkspace();
    TracedCall call = growing(api);
    api.call("DELETE", "/conversations/" + api.read("call").path("id").asString()).ok();

    api.send(aLateSpan(call).with("session.id", "call"));

    assertThat(api.stat("spans")).isZero();
    assertThat(
            server
                .sql()
                .sql("SELECT id FROM payload WHERE trace_id = ?")
                .param(call.root().traceId())
                .query()
                .listOfRows())
        .isEmpty();
  }

  private static TracedCall growing(Api api) {
    TracedCall call = new TracedCall(TracedCall.Shape.PIPECAT, "call", new Random(1), 0);
    List<TestSpan> spans = call.turns(11);
    send(api, spans.subList(0, 40));
    spans.subList(40, spans.size()).forEach(api::send);
    return call;
  }

  private static TestSpan aLateSpan(TracedCall call) {
    return call.root().child("late").atMinute(30);
  }

  private static void send(Api api, List<TestSpan> spans) {
    api.send(spans.toArray(TestSpan[]::new));
  }

  /** A read of the past projects all the events at once. */
  private static void assertIsWholeRead(TestServer node, Api api, String chat) {
    JsonNode items = api.get("/conversations?externalId=" + chat).ok().path("items");
    assertThat(items).hasSize(1);
    String id = items.get(0).path("id").asString();
    ReadModel model = node.component(ReadModel.class);
    ChatHeader head = model.read(rows -> rows.header(id)).orElseThrow();
    ChatRows whole =
        node.component(PointInTimeProjector.class)
            .of(head.workspace(), id, stamp -> true)
            .orElseThrow();
    assertThat(whole.header(id)).contains(head);
    assertThat(whole.traces(id)).isEqualTo(model.read(rows -> rows.traces(id)));
    assertThat(whole.turnsFrom(id, TurnKey.FIRST, 999))
        .isEqualTo(model.read(rows -> rows.turnsFrom(id, TurnKey.FIRST, 999)));
    if (head.transcript() != null) {
      byte[] layout = model.read(rows -> rows.document(id, ChatDocument.LAYOUT)).orElseThrow();
      assertThat(whole.document(id, ChatDocument.LAYOUT).orElseThrow()).isEqualTo(layout);
      return;
    }
    Terms terms = new Terms(head.workspace());
    List<int[]> passages =
        whole.turns(id).stream().map(Passage::of).distinct().map(terms::of).toList();
    for (int term : passages.stream().flatMapToInt(Arrays::stream).distinct().toArray()) {
      List<String> indexed = model.read(rows -> rows.chatsWithTerm(term, 999));
      assertThat(indexed)
          .hasSize(
              (int)
                  passages.stream()
                      .filter(passage -> Arrays.binarySearch(passage, term) >= 0)
                      .count());
    }
  }
}
