package dev.turnbook.command.ingest.merge;

import static dev.turnbook.command.ingest.merge.SampleSpans.aChild;
import static dev.turnbook.command.ingest.merge.SampleSpans.aRoot;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.command.ingest.inbox.InboxItem;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class WaitingTracesTest {
  private static final Caller CALLER = new Caller("workspace", new Actor("key", "key"));
  private static final long SECOND = Duration.ofSeconds(1).toNanos();

  private final WaitingTraces waiting = new WaitingTraces(1 << 20);

  @Test
  void namelessSpansWaitForTheirRootAndAreMergedWithIt() {
    arrive(1, aChild(1, 2));
    assertThat(dueAt(20)).isEmpty();

    arrive(2, aRoot(1));

    assertThat(dueAt(20)).singleElement().satisfies(trace -> assertThat(trace.spans()).hasSize(2));
    assertThat(waiting.itemsFinishedBy(dueAt(20))).containsExactly(1L, 2L);
  }

  @Test
  void theyWaitNoLongerThanHalfAMinuteOrUntilAReaderAsks() {
    arrive(5, aChild(1, 2));

    assertThat(dueAt(30)).hasSize(1);
    assertThat(waiting.due(0, 4, 10, keys -> Set.of())).isEmpty();
    assertThat(waiting.due(0, 5, 10, keys -> Set.of())).hasSize(1);
  }

  @Test
  void spansOfAStoredTraceWaitASecond() {
    arrive(1, aChild(1, 2));

    assertThat(waiting.due(0, 0, 10, Set::copyOf)).isEmpty();
    assertThat(waiting.due(SECOND, 0, 10, Set::copyOf)).hasSize(1);
  }

  @Test
  void spansNoticeARootThatWasStoredElsewhereLater() {
    arrive(1, aChild(1, 2));
    assertThat(dueAt(2)).isEmpty();

    assertThat(waiting.due(3 * SECOND, 0, 10, Set::copyOf)).hasSize(1);
  }

  @Test
  void spansThatAnotherNodeHasMergedAreNotMergedAgain() {
    ReceivedSpan root = aRoot(1);
    arrive(1, aChild(1, 2));
    arrive(2, root);

    waiting.dropGoneItems(dueAt(0), items -> Set.of(2L));

    assertThat(dueAt(0).get(0).spans()).containsExactly(root);
  }

  @Test
  void aTraceRestsInProportionToItsLastMerge() {
    arrive(1, aChild(1, 2, "session.id", "call"));
    WaitingTraces.Trace merged = dueAt(1).get(0);
    waiting.noteMerge(merged, SECOND, 2 * SECOND);
    waiting.remove(merged);

    arrive(2, aChild(1, 3, "session.id", "call"));

    assertThat(dueAt(11)).isEmpty();
    assertThat(dueAt(12)).hasSize(1);
  }

  @Test
  void nothingWaitsWhenMemoryIsShort() {
    arrive(1, aChild(1, 2, "text", "x".repeat(1 << 20)));

    assertThat(dueAt(0)).hasSize(1);
  }

  private void arrive(long item, ReceivedSpan span) {
    waiting.add(new InboxItem(item, CALLER, Instant.EPOCH, 100, List.of(span)), 0);
  }

  private List<WaitingTraces.Trace> dueAt(int second) {
    return waiting.due(second * SECOND, 0, 10, keys -> Set.of());
  }
}
