package dev.turnbook.query.projection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.query.figures.sums.FigureChanges;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.readmodel.ChatEditor;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatSignals;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.signals.Surroundings;
import dev.turnbook.shared.event.ConversationEvent;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Projects the events of real chats in memory, in other orders and batches than they came in. */
class SignalUpdatesTest {
  private static final TestServer SERVER = TestServer.shared();

  @ParameterizedTest(name = "{0} turns, of which one in {1} is troubled")
  @CsvSource({"120, 8, false", "300, 1, true"})
  void orderAndBatchesPlayNoPart(int turns, int troubledOneIn, boolean reachesLimit) {
    List<ConversationEvent> events = eventsOfChat(turns, troubledOneIn);
    Chat whole = new Chat();
    whole.apply(events);
    assertThat(whole.occurrences).isNotEmpty();
    assertThat(whole.signals().size() == SignalUpdates.MAX_SIGNALS).isEqualTo(reachesLimit);

    for (int seed = 0; seed < 3; seed++) {
      Random dice = new Random(seed);
      List<ConversationEvent> arrived = new ArrayList<>(events);
      if (seed > 0) {
        Collections.shuffle(arrived.subList(1, arrived.size()), dice);
      }
      Chat inBatches = new Chat();
      for (int from = 0, to; from < arrived.size(); from = to) {
        to = Math.min(arrived.size(), from + 1 + dice.nextInt(turns / 20));
        inBatches.apply(arrived.subList(from, to));
      }

      assertThat(inBatches.signals()).as("seed " + seed).isEqualTo(whole.signals());
      assertThat(inBatches.header.signals()).isEqualTo(whole.header.signals());
      assertThat(inBatches.occurrences).isEqualTo(whole.occurrences);
    }
  }

  @Test
  void aTurnAddedToALongChatReadsABoundedNumberOfTurns() {
    List<ConversationEvent> events = new ArrayList<>(eventsOfChat(400, 10));
    ConversationEvent late = events.remove(10);
    Chat chat = new Chat();
    chat.apply(events.subList(0, 370));
    int lookBack = Surroundings.FAR + 2 * Surroundings.NEAR + 2;

    for (ConversationEvent next : events.subList(370, events.size())) {
      assertThat(chat.apply(List.of(next))).isBetween(1, lookBack);
    }
    assertThat(chat.apply(List.of(late))).isBetween(Surroundings.FAR, lookBack + ChatTurns.PAGE);
  }

  /** One chat's rows in memory, with its occurrences. */
  private static final class Chat {
    final InMemoryChatRows rows = new InMemoryChatRows();
    final Set<Object> occurrences = new HashSet<>();
    ChatHeader header;
    private int turnsRead;

    /** Returns how many turn and trace rows were read in lists. */
    int apply(List<ConversationEvent> events) {
      turnsRead = 0;
      FigureChanges figures = new FigureChanges();
      header =
          ConversationUpdate.apply(
              proxy(ChatEditor.class, this::count),
              SERVER.component(ChatReaders.class),
              figures,
              header,
              events,
              events.get(events.size() - 1).stamp());
      figures.save(proxy(ReadModel.RowEditor.class, this::index));
      return turnsRead;
    }

    List<ChatSignals.Placed> signals() {
      return ChatSignals.of(header, rows);
    }

    private Object count(Object self, Method method, Object[] values) throws Throwable {
      Object result = method.invoke(rows, values);
      if (method.getName().matches("turns.*|traces")) {
        turnsRead += ((List<?>) result).size();
      }
      return result;
    }

    private Object index(Object self, Method method, Object[] values) {
      switch (method.getName()) {
        case "addOccurrence" -> assertThat(occurrences.add(values[1])).isTrue();
        case "removeOccurrence" -> assertThat(occurrences.remove(values[1])).isTrue();
        default -> {}
      }
      return null;
    }

    private static <T> T proxy(Class<T> port, InvocationHandler handler) {
      return port.cast(
          Proxy.newProxyInstance(port.getClassLoader(), new Class<?>[] {port}, handler));
    }
  }

  /** The chat's opening and building, then its traces in the order of time. */
  private static List<ConversationEvent> eventsOfChat(int turns, int troubledOneIn) {
    Random dice = new Random(turns + troubledOneIn);
    List<TestSpan> spans = new ArrayList<>();
    Map<String, Integer> minutes = new HashMap<>();
    for (int minute = 0; minute < turns; minute++) {
      List<TestSpan> turn =
          dice.nextInt(troubledOneIn) == 0
              ? troubledTurn(dice, minute)
              : List.of(TestSpan.aTurn("chat", "q", "a").atMinute(minute));
      minutes.put(turn.get(0).traceId(), minute);
      spans.addAll(turn);
    }
    Api api = SERVER.newWorkspace();
    api.send(spans.toArray(TestSpan[]::new));
    String id = api.get("/conversations").ok().at("/items/0/id").asString();
    return SERVER.component(EventLog.class).after(id, 0).stream()
        .map(event -> (ConversationEvent) event.getPayload())
        .sorted(
            Comparator.comparing(
                event ->
                    event instanceof ConversationEvent.TraceChange change
                        ? minutes.get(change.trace().traceId())
                        : -1))
        .toList();
  }

  /** Its signals depend on the turns before and after it, near and far. */
  private static List<TestSpan> troubledTurn(Random dice, int minute) {
    String code = "PX-" + (55100 + dice.nextInt(12));
    String[] questions = {"I want my money back now", "That's not what I asked", "It is " + code};
    String[] replies = {null, "I've refunded you.", "I did not understand.", "It is " + code};
    TestSpan root =
        TestSpan.aTurn("chat", questions[dice.nextInt(3)], replies[dice.nextInt(4)])
            .atMinute(minute);
    List<TestSpan> spans = new ArrayList<>(List.of(root));
    for (int calls = dice.nextInt(4); calls > 0; calls--) {
      TestSpan call = root.tool(dice.nextInt(50) == 0 ? "refund" : "get_" + dice.nextInt(2));
      spans.add(dice.nextInt(3) > 0 ? call.failing("down") : call);
    }
    return spans;
  }
}
