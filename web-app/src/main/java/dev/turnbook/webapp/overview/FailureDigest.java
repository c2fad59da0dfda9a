package dev.turnbook.webapp.overview;

import dev.turnbook.query.figures.failures.FailureGroup;
import dev.turnbook.query.figures.failures.FailureQueries;
import dev.turnbook.query.figures.failures.FailureTotal;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.webapp.page.ListSlice;
import dev.turnbook.webapp.page.PageQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The failures of one tool or name, with some of their wordings, the most frequent first. */
public record FailureDigest(FailureTotal total, List<FailureGroup> wordings) {

  private static final int WORDINGS_SHOWN = 3;

  /**
   * A page of the totals, with a few wordings each.
   *
   * @param truncated whether there were too many wordings to count
   */
  public record Ranking(ListSlice<FailureDigest> digests, boolean truncated) {}

  /** A total takes a read of its own only where its wordings are not among the most frequent. */
  static Ranking rank(
      FailureQueries failures, View view, PageQuery place, int size, Disclosure disclosure) {
    BiFunction<Integer, @Nullable String, FailureQueries.Result> list =
        (limit, of) ->
            failures.list(
                view.visit().workspace(), new PageRequest(limit, null), view.period().query(), of);
    FailureQueries.Result frequent = list.apply(size * WORDINGS_SHOWN, null);
    ListSlice<FailureTotal> totals = ListSlice.of(frequent.totals(), place, size);
    List<FailureDigest> digests = new ArrayList<>();
    for (FailureTotal total : totals.items()) {
      FailureDigest digest = among(frequent, total);
      if (digest.hasMoreWordings() && digest.wordings.size() < WORDINGS_SHOWN) {
        digest = among(list.apply(WORDINGS_SHOWN, total.id()), total);
      }
      digest.wordings.forEach(wording -> wording.disclose(disclosure));
      digests.add(digest);
    }
    return new Ranking(
        new ListSlice<>(digests, totals.skipped(), totals.total(), size), frequent.truncated());
  }

  public boolean hasMoreWordings() {
    return wordings.stream().mapToLong(FailureGroup::count).sum() < total.count();
  }

  private static FailureDigest among(FailureQueries.Result result, FailureTotal total) {
    return new FailureDigest(
        total,
        result.page().items().stream()
            .filter(each -> each.kind().equals(total.kind()) && each.name().equals(total.name()))
            .limit(WORDINGS_SHOWN)
            .toList());
  }
}
