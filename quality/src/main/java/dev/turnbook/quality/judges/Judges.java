package dev.turnbook.quality.judges;

import dev.turnbook.application.access.keys.TimeCursor;
import dev.turnbook.application.database.Database;
import dev.turnbook.quality.models.TokenBudgets;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ReadModel;
import java.time.Clock;
import java.util.List;
import org.springframework.stereotype.Component;

/** Tells how judges fare, and has their failures tried again. {@link JudgeStore} changes them. */
@Component
public record Judges(
    Database db,
    JudgeStore store,
    Judgements judgements,
    JudgeProgress progress,
    TokenBudgets budgets,
    ReadModel readModel,
    Clock clock) {
  /** Oldest first. */
  public List<JudgeView> of(String workspace) {
    return store.of(workspace).stream().map(this::view).toList();
  }

  public JudgeView require(String workspace, String id) {
    return view(store.require(workspace, id));
  }

  public JudgeView view(Judge judge) {
    JudgeProgress.Health health = progress.health(judge.id());
    JudgeView.Status status = health.statusOf(judge, clock.instant());
    return new JudgeView(
        judge,
        status,
        judgements.coverage(judge),
        budgets.usedToday(judge.id()),
        health.lastFailure(),
        status == JudgeView.Status.BACKING_OFF ? health.resumesAt() : null);
  }

  /** The latest activity first. */
  public Page<JudgedConversation> conversations(
      Judge judge, Judgements.State state, PageRequest request) {
    Paging paging = new Paging("judgements " + state.label(), request);
    TimeCursor before =
        paging.after().isEmpty() ? new TimeCursor(Long.MAX_VALUE, "") : TimeCursor.after(paging);
    return paging.page(
        judgements.newestFirst(judge, state, before, paging.rowsToFetch()),
        row -> TimeCursor.of(row.activeAt(), row.conversation()),
        row ->
            new JudgedConversation(
                row.conversation(),
                readModel
                    .read(rows -> rows.header(row.conversation()))
                    .map(ChatHeader::externalId)
                    .orElse(null),
                state,
                row.activeAt(),
                row.cause()),
        () -> false);
  }

  /** Lets the failed conversations wait again, and ends a stop. Returns how many had failed. */
  public int retry(Judge judge) {
    return db.transact(
        () -> {
          progress.resume(judge.id());
          int failed = judgements.retryFailed(judge);
          progress.planCalls(judge.id());
          return failed;
        });
  }
}
