package dev.turnbook.application.freshness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.shared.work.WakeUp;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

class ProjectionWaitTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final WakeUp progress = new WakeUp();
  private final AtomicInteger looks = new AtomicInteger();

  @Test
  void itWaitsUntilTheProjectionIsNear() throws InterruptedException {
    LongUnaryOperator catchingUp =
        position -> {
          progress.raise();
          return position - 400L * looks.incrementAndGet();
        };

    new ProjectionWait(catchingUp, progress, PATIENCE).untilNear(1300);

    assertThat(looks).hasValue(3);
  }

  @Test
  void aLongBacklogIsNotWaitedFor() throws InterruptedException {
    new ProjectionWait(this::stuckAtTheStart, progress, PATIENCE).untilNear(1_000_000);

    assertThat(looks).hasValue(1);
  }

  @Test
  void aStuckProjectionIsWaitedForOnceUntilItMoves() throws InterruptedException {
    ProjectionWait wait = new ProjectionWait(this::stuckAtTheStart, progress, Duration.ofMillis(1));
    wait.untilNear(1000);
    looks.set(0);

    wait.untilNear(2000);
    assertThat(looks).hasValue(0);

    progress.raise();
    wait.untilNear(3000);
    assertThat(looks).hasPositiveValue();
  }

  private long stuckAtTheStart(long position) {
    looks.incrementAndGet();
    return position;
  }
}
