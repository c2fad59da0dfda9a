package dev.turnbook.shared.work;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class HandoffTest {
  private final AtomicLong nanos = new AtomicLong();
  private final Handoff<String> handoff = new Handoff<>(10, nanos::get);

  @Test
  void whatNobodyCameForIsDroppedEvenWithRoomLeft() {
    handoff.leave("soon", "kept", 1);
    handoff.leave("late", "dropped", 1);
    nanos.set(MINUTES.toNanos(9));
    assertThat(handoff.take("soon")).isEqualTo("kept");
    nanos.set(MINUTES.toNanos(10));
    assertThat(handoff.take("late")).isNull();
  }

  @Test
  void anOldValueMakesWayForANewOneOfItsKey() {
    handoff.leave("key", "old", 1);
    nanos.set(MINUTES.toNanos(10));
    handoff.leave("key", "new", 1);
    assertThat(handoff.take("key")).isEqualTo("new");
  }

  @Test
  void whenFullItTakesNothingUntilTheOldestHasWaitedAMinute() {
    handoff.leave("first", "large", 10);
    handoff.leave("second", "refused", 1);
    nanos.set(MINUTES.toNanos(1));
    handoff.leave("third", "taken", 1);
    assertThat(handoff.take("first")).isNull();
    assertThat(handoff.take("second")).isNull();
    assertThat(handoff.take("third")).isEqualTo("taken");
  }
}
