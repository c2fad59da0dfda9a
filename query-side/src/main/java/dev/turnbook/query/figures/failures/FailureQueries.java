package dev.turnbook.query.figures.failures;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.figures.tally.FigureQuery;
import dev.turnbook.query.figures.tally.FigureReader;
import dev.turnbook.query.figures.tally.Grouping;
import dev.turnbook.query.figures.tally.Tally;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.price.Prices;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Groups the failures of a period by what failed, and by how the error reads. */
@Component
public record FailureQueries(FigureReader reader, ReadModel readModel) {
  private static final int MAX_GROUPS = 5000;
  private static final int MAX_TOTALS = 100;
  private static final List<Grouping> GROUPINGS =
      List.of(
          new Grouping.ByDimension(Dimension.FAILURE),
          new Grouping.ByDimension(Dimension.FAILING_NAME));

  /**
   * One page of groups, most frequent first.
   *
   * @param totals of the names that fail most, whatever the wording
   * @param truncated whether groups were left out; the counts of the others are whole
   */
  public record Result(
      @JsonUnwrapped Page<FailureGroup> page, List<FailureTotal> totals, boolean truncated)
      implements Disclosing {
    @Override
    public void disclose(Disclosure disclosure) {
      page.disclose(disclosure);
    }
  }

  /** {@code of} is the id of a total, to list only its wordings. */
  public Result list(
      String workspace, PageRequest request, FigureQuery query, @Nullable String of) {
    Paging paging = new Paging("failures", request);
    Optional<FailureCursor> cursor = paging.after(FailureCursor.FORM).map(FailureCursor::parse);
    TimeRange period =
        cursor
            .map(place -> query.period().endingBy(place.untilMillis() + 1))
            .orElse(query.period());

    Sightings sightings = new Sightings(workspace, period, MAX_GROUPS);
    List<Tally> tallies =
        reader.count(
            workspace, query.during(period), Prices.NONE, GROUPINGS, MAX_GROUPS, sightings::note);
    List<FailureTotal> wordings = FailureTotal.ranked(tallies.get(0));
    List<FailureTotal> ranked =
        wordings.stream().filter(wording -> of == null || wording.cause().hasId(of)).toList();
    List<FailureTotal> rest = cursor.map(place -> place.rest(ranked)).orElse(ranked);
    List<FailureTotal> totals = FailureTotal.ranked(tallies.get(1));

    Page<Optional<FailureGroup>> page =
        readModel.read(
            rows ->
                paging.page(
                    rest,
                    last ->
                        FailureCursor.after(last, ranked, sightings.latestMillis(totals, rows))
                            .toString(),
                    wording -> sightings.describe(wording, rows),
                    () -> false));
    return new Result(
        new Page<>(page.items().stream().flatMap(Optional::stream).toList(), page.nextCursor()),
        totals.subList(0, Math.min(totals.size(), MAX_TOTALS)),
        tallies.stream().anyMatch(Tally::isTruncated));
  }
}
