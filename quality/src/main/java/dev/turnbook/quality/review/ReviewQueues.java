package dev.turnbook.quality.review;

import dev.turnbook.query.conversation.ListBrowser;
import dev.turnbook.query.conversation.ListRequest;
import dev.turnbook.query.conversation.MatchCounter;
import dev.turnbook.query.conversation.ScoreFilter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Leads a reviewer through a list. A place in the queue is a conversation's rank in the list's
 * order, which no score changes, so nothing is stored and labelling moves nothing.
 */
@Component
public record ReviewQueues(ListBrowser browser, MatchCounter counter) {
  /** A count is empty where it would take too long. */
  public record Progress(Optional<MatchCounter.Count> done, Optional<MatchCounter.Count> left) {}

  /** The first conversation that the reviewer has not scored, after another if one is given. */
  public Optional<String> next(ListRequest list, String reviewer, @Nullable String after) {
    return browser.following(with(list, scores(list, reviewer).andNotReviewedBy(reviewer)), after);
  }

  /** The conversation before another, whether it was reviewed or skipped. */
  public Optional<String> previous(ListRequest list, String reviewer, String before) {
    return browser.preceding(with(list, scores(list, reviewer)), before);
  }

  public Progress progress(ListRequest list, String reviewer) {
    ScoreFilter all = scores(list, reviewer);
    Optional<MatchCounter.Count> done = count(list, all.andReviewedBy(reviewer));
    // The index can count these two, but must read headers to count what is left.
    Optional<MatchCounter.Count> left =
        done.filter(MatchCounter.Count::exact)
            .flatMap(
                reviewed ->
                    count(list, all)
                        .filter(total -> total.exact() || total.number() > reviewed.number())
                        .map(
                            total ->
                                new MatchCounter.Count(
                                    Math.max(0, total.number() - reviewed.number()),
                                    total.exact())))
            .or(() -> count(list, all.andNotReviewedBy(reviewer)));
    return new Progress(done, left);
  }

  /** A chat stays in the queue once it is done, even if the list asks for those not reviewed. */
  private static ScoreFilter scores(ListRequest list, String reviewer) {
    return list.filter().score().evenIfReviewedBy(reviewer);
  }

  private Optional<MatchCounter.Count> count(ListRequest list, ScoreFilter scores) {
    return counter.count(list.workspace(), list.filter().with(scores));
  }

  private static ListRequest with(ListRequest list, ScoreFilter scores) {
    return new ListRequest(list.workspace(), list.filter().with(scores), list.sort(), 1);
  }
}
