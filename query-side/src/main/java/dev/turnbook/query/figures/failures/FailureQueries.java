package dev.turnbook.query.figures.failures;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.FilterMatches;
import dev.turnbook.query.conversation.IndexedFilter;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.readmodel.Facets;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Groups a workspace's failed steps. Nothing is kept, so groups are as current as the turns. */
@Component
public record FailureQueries(ReadModel readModel) {
  private static final int MAX_GROUPS = 5000;
  private static final Comparator<FailureGroup> MOST_FREQUENT_FIRST =
      Comparator.comparingLong(FailureGroup::count).reversed().thenComparing(FailureGroup::id);

  /**
   * One page, most frequent first.
   *
   * @param truncated whether groups were left out; the counts of the others are whole
   */
  public record Result(@JsonUnwrapped Page<FailureGroup> page, boolean truncated)
      implements Disclosing {

    @Override
    public void disclose(Disclosure disclosure) {
      page.disclose(disclosure);
    }
  }

  public Result list(String workspace, PageRequest request, ConversationFilter wanted) {
    Paging paging = new Paging("failures", request);
    Optional<FailureCursor> cursor = paging.after(FailureCursor.FORM).map(FailureCursor::parse);
    long untilMillis = cursor.map(FailureCursor::untilMillis).orElse(Long.MAX_VALUE);
    IndexedFilter filter =
        IndexedFilter.of(workspace, wanted).and(new Facets(workspace).failedStep());
    Map<FailedStep.Cause, GroupCounter> groups = new HashMap<>();
    boolean truncated = false;
    FilterMatches matches = FilterMatches.all(readModel, filter);
    while (matches.hasMore()) {
      for (List<FailedStep> steps :
          matches.next((match, rows) -> FailedStep.in(match.header(), rows))) {
        for (FailedStep step : steps) {
          if (step.example().at().toEpochMilli() > untilMillis) {
            continue;
          }
          if (groups.size() < MAX_GROUPS || groups.containsKey(step.cause())) {
            groups.computeIfAbsent(step.cause(), cause -> new GroupCounter()).add(step);
          } else {
            truncated = true;
          }
        }
      }
    }
    List<FailureGroup> ranked =
        groups.values().stream().map(GroupCounter::group).sorted(MOST_FREQUENT_FIRST).toList();
    List<FailureGroup> rest = cursor.map(place -> place.rest(ranked)).orElse(ranked);
    return new Result(
        paging.page(rest, last -> FailureCursor.after(last, ranked).toString()), truncated);
  }
}
