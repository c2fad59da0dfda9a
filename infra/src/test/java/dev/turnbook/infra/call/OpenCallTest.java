package dev.turnbook.infra.call;

import static dev.turnbook.infra.support.TestSpan.aSpan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.naming.PossibleChats;
import dev.turnbook.reader.span.Editions;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.turn.OpenCall;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Turns;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A call that is read as it grows has the turns of a whole read. */
class OpenCallTest {
  @ParameterizedTest
  @EnumSource(TracedCall.Shape.class)
  void everyStretchAgreesWithAWholeRead(TracedCall.Shape shape) {
    int stretches = 0;
    for (int seed = 0; seed < 25; seed++) {
      Random random = new Random(seed);
      TracedCall traced = new TracedCall(shape, "chat", random, 5 + random.nextInt(30));
      List<ReceivedSpan> all = List.of();
      List<Turn> settled = new ArrayList<>();
      OpenCall call = null;
      for (List<TestSpan> batch : traced.batches(14)) {
        List<ReceivedSpan> arrived = Spans.of(TestSpan.request(batch));
        all = Editions.current(all, arrived);
        OpenCall.Stretch stretch = call == null ? null : call.add(arrived);
        stretches += stretch == null ? 0 : 1;
        if (stretch == null) {
          settled.clear();
          call = new OpenCall();
          stretch = call.add(all);
        }
        if (stretch == null) {
          call = null;
          continue;
        }
        List<Turn> whole = Turns.read(LogEvents.joined(all));
        assertThat(Stream.concat(settled.stream(), stretch.turns().stream()).toList())
            .as("seed %d", seed)
            .isEqualTo(whole);
        assertThat(stretch.hasWords()).isEqualTo(whole.stream().anyMatch(Turn::hasWords));
        settled.addAll(stretch.turns().subList(0, stretch.settledTurns()));
      }
    }
    assertThat(stretches).isGreaterThan(150);
  }

  @Test
  void itsSizeCountsTheResourcesThatItKeeps() {
    TestSpan span = aSpan("root").withResource("process.command_line", "x".repeat(100_000));
    OpenCall call = new OpenCall();
    call.add(Spans.of(TestSpan.request(List.of(span))));
    assertThat(call.bytes()).isGreaterThan(100_000);
  }

  @Test
  void aChatIsOnlyCertainWhereSplittingAgrees() {
    Random random = new Random(1);
    for (int run = 0; run < 2000; run++) {
      List<TestSpan> made = new ArrayList<>(List.of(aSpan("root")));
      for (int i = 0; i < 3; i++) {
        made.add(made.get(random.nextInt(made.size())).child("child"));
      }
      for (TestSpan span : made) {
        for (String key : List.of("session.id", "conversation.id")) {
          span.with(key, random.nextInt(8) > 0 ? null : "chat" + random.nextInt(2));
          span.withResource(random.nextInt(4) > 0 ? "other" : key, "chat" + random.nextInt(2));
        }
      }
      List<ReceivedSpan> spans = Spans.of(TestSpan.request(made));
      Set<String> possible = new PossibleChats().add(spans);
      if (possible.size() < 2) {
        assertThat(possible).isEqualTo(ChatNames.split(spans).keySet());
      }
    }
  }
}
