package dev.turnbook.command.ingest.merge;

import static dev.turnbook.command.ingest.merge.SampleSpans.aChild;
import static dev.turnbook.command.ingest.merge.SampleSpans.aRoot;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.command.conversation.ChatName;
import dev.turnbook.command.ingest.merge.TracePlan.ShareChange;
import dev.turnbook.reader.span.ReceivedSpan;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlacementTest {
  private static final TraceKey KEY = new TraceKey("workspace", "trace");
  private static final StoredTrace NOTHING = StoredTrace.nothing(KEY);

  /** A chat's id is its name, the chat "gone" is erased, and so is the test "deleted". */
  private static final Placement.Chats CHATS =
      new Placement.Chats() {
        @Override
        public String idOf(ChatName name) {
          return name.value();
        }

        @Override
        public boolean isErased(ChatName name) {
          return name.value().equals("gone");
        }

        @Override
        public NavigableSet<String> notLifted(Set<String> tests) {
          NavigableSet<String> kept = new TreeSet<>(tests);
          kept.remove("deleted");
          return kept;
        }
      };

  private final ReceivedSpan root = aRoot(1, "session.id", "chat");
  private final ReceivedSpan child = aChild(1, 2);

  @Test
  void namelessSpansAreHeld() {
    TracePlan plan = place(NOTHING, child);

    assertThat(plan.held()).containsExactly(child);
    assertThat(plan.changes()).isEmpty();
  }

  @Test
  void aRootBringsTheHeldSpansIntoItsChat() {
    TracePlan plan =
        place(new StoredTrace(KEY, Map.of(), List.of(child), false, false, false), root);

    assertThat(plan.held()).isEmpty();
    assertThat(plan.changes())
        .containsExactly(
            new ShareChange("chat", false, List.of(root, child), List.of(root, child)));
  }

  @Test
  void aLateSpanIsAllThatIsStored() {
    assertThat(place(storedIn("chat", root), child).changes())
        .containsExactly(new ShareChange("chat", false, List.of(root, child), List.of(child)));
  }

  @Test
  void aResentSpanChangesNothing() {
    assertThat(
            Placement.of(
                storedIn("chat", root, child), List.of(aChild(1, 2)), CHATS, TraceLimit.DEFAULT))
        .isEmpty();
  }

  @Test
  void aChatThatLosesSpansToABetterNameIsRestated() {
    ReceivedSpan named = aChild(1, 3, "session.id", "inner");

    assertThat(place(storedIn("inner", child, named), root).changes())
        .containsExactlyInAnyOrder(
            new ShareChange("chat", false, List.of(root, child), List.of(root, child)),
            new ShareChange("inner", true, List.of(named), List.of(named)));
  }

  @Test
  void anErasedChatsSpansAreNotKept() {
    TracePlan plan = place(NOTHING, aRoot(1, "session.id", "gone"), child);

    assertThat(plan.erased().get("gone")).hasSize(2);
    assertThat(List.of(plan.chats(), plan.changes(), plan.held())).allMatch(List::isEmpty);
  }

  @Test
  void anExpiredTraceTakesNothing() {
    assertThat(
            Placement.of(
                new StoredTrace(KEY, Map.of(), List.of(), false, true, false),
                List.of(root),
                CHATS,
                TraceLimit.DEFAULT))
        .isEmpty();
  }

  @Test
  void aMarkedTraceWithoutAChatIsKeptUnderItsTestUnlessThatIsDeleted() {
    assertThat(place(NOTHING, aRoot(1, "voxli_test_id", "run")).chats())
        .containsExactly(ChatName.test("run"));
    assertThat(place(NOTHING, aRoot(1, "voxli_test_id", "deleted")).held()).hasSize(1);
  }

  @Test
  void theLimitNeverCostsATraceItsRoot() {
    List<ReceivedSpan> children = IntStream.range(2, 8).mapToObj(id -> aChild(9, id)).toList();
    ReceivedSpan last = aRoot(9, "session.id", "chat");

    TracePlan plan =
        Placement.of(
                NOTHING,
                Stream.concat(children.stream(), Stream.of(last)).toList(),
                CHATS,
                new TraceLimit(4, Long.MAX_VALUE))
            .orElseThrow();

    assertThat(plan.atLimit()).isTrue();
    assertThat(plan.changes().get(0).spans()).hasSize(5).contains(last);
    assertThat(plan.pastLimit()).isEqualTo(children.subList(4, 6));
  }

  private static TracePlan place(StoredTrace stored, ReceivedSpan... arrived) {
    return Placement.of(stored, List.of(arrived), CHATS, TraceLimit.DEFAULT).orElseThrow();
  }

  private static StoredTrace storedIn(String chat, ReceivedSpan... spans) {
    return new StoredTrace(
        KEY,
        Map.of(chat, new StoredTrace.Share(List.of(spans), List.of(1L), true)),
        List.of(),
        false,
        false,
        false);
  }
}
