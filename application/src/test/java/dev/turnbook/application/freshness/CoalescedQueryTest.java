package dev.turnbook.application.freshness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class CoalescedQueryTest {
  private final AtomicLong queries = new AtomicLong();

  @Test
  @Timeout(30)
  void thoseWhoAskDuringAQueryShareTheNext() throws InterruptedException {
    Semaphore answers = new Semaphore(0);
    CoalescedQuery look =
        new CoalescedQuery(
            () -> {
              answers.acquireUninterruptibly();
              return queries.incrementAndGet();
            });
    var seen = new ConcurrentLinkedQueue<Long>();
    List<Thread> askers =
        Stream.generate(() -> new Thread(() -> seen.add(look.get()))).limit(4).toList();
    for (Thread asker : askers) {
      asker.start();
      while (asker.getState() == Thread.State.RUNNABLE) {
        Thread.sleep(1);
      }
    }

    answers.release(askers.size());
    for (Thread asker : askers) {
      asker.join();
    }

    assertThat(seen).containsExactlyInAnyOrder(1L, 2L, 2L, 2L);
  }

  @Test
  void aFailureDoesNotOutlastItsQuery() {
    CoalescedQuery look = new CoalescedQuery(() -> 10 / queries.getAndIncrement());

    assertThatThrownBy(look::get).isInstanceOf(ArithmeticException.class);
    assertThat(look.get()).isEqualTo(10);
  }
}
