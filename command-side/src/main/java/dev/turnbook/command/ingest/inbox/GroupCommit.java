package dev.turnbook.command.ingest.inbox;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Commits together the items that arrive while a commit is under way, so that they share a sync.
 */
final class GroupCommit<T> {
  private final Consumer<List<T>> commit;
  private @Nullable Group<T> gathering;
  private CompletableFuture<?> latest = CompletableFuture.completedFuture(null);

  private record Group<T>(
      List<T> items, CompletableFuture<?> earlier, CompletableFuture<@Nullable Void> done) {}

  GroupCommit(Consumer<List<T>> commit) {
    this.commit = commit;
  }

  /** Returns once the item is committed. When a commit fails, it throws for every item in it. */
  void add(T item) {
    Group<T> group;
    boolean leads;
    synchronized (this) {
      leads = gathering == null;
      if (gathering == null) {
        gathering = new Group<>(new ArrayList<>(), latest, new CompletableFuture<>());
        latest = gathering.done;
      }
      group = gathering;
      group.items.add(item);
    }
    if (leads) {
      lead(group);
    }
    try {
      group.done.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private void lead(Group<T> group) {
    group.earlier.exceptionally(failure -> null).join();
    synchronized (this) {
      gathering = null;
    }
    try {
      commit.accept(group.items);
      group.done.complete(null);
    } catch (RuntimeException | Error e) {
      group.done.completeExceptionally(e);
    }
  }
}
