package dev.turnbook.command.ingest.inbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class GroupCommitTest {
  private final Semaphore allowed = new Semaphore(0);
  private final List<List<Integer>> begun = new CopyOnWriteArrayList<>();
  private final GroupCommit<Integer> commits =
      new GroupCommit<>(
          items -> {
            begun.add(List.copyOf(items));
            allowed.acquireUninterruptibly();
            if (items.contains(-1)) {
              throw new IllegalStateException("disk full");
            }
          });

  @Test
  void itemsThatArriveDuringACommitShareTheNextAndWaitForIt() throws Exception {
    var first = adding(1);
    var second = adding(2);
    var third = adding(3);
    allowed.release();
    first.get();
    assertThat(List.of(second, third)).noneMatch(Future::isDone);
    allowed.release();
    second.get();
    third.get();
    assertThat(begun).containsExactly(List.of(1), List.of(2, 3));
  }

  @Test
  void aFailedCommitFailsAllItsItemsAndNoOthers() throws Exception {
    var first = adding(1);
    var failing = List.of(adding(-1), adding(2));
    allowed.release(3);
    first.get();
    for (Future<Boolean> each : failing) {
      assertThatThrownBy(each::get)
          .cause()
          .isInstanceOf(IllegalStateException.class)
          .hasMessage("disk full");
    }
    commits.add(3);
    assertThat(begun).containsExactly(List.of(1), List.of(-1, 2), List.of(3));
  }

  /** Returns once the item waits. */
  private Future<Boolean> adding(int item) {
    var task = new FutureTask<>(() -> commits.add(item), true);
    Thread sender = new Thread(task);
    sender.start();
    while (sender.getState() != Thread.State.WAITING && !task.isDone()) {
      Thread.onSpinWait();
    }
    return task;
  }
}
