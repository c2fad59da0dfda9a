package dev.turnbook.quality.issues;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import dev.turnbook.application.changes.SettingChanges;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lists issues and reads them. Nothing is stored for that but occurrences and decisions. */
@Component
public class IssueQueries {
  private static final int EXAMPLES_IN_LIST = 3;
  private static final int EXAMPLES_OF_ONE = 10;
  private static final int MAX_RECORDED = 50;

  /** For an answer with every issue. Each batch takes a pass over the occurrences. */
  private static final int ISSUES_PER_PASS = 50_000;

  private final ReadModel readModel;
  private final DecisionStore store;
  private final AnalysisStore analyses;
  private final IssueReader reader;
  private final Regressions regressions;
  private final SettingChanges changes;
  private final Clock clock;

  /** One page, and how many of the period's issues are in each state. */
  public record Listed(@JsonUnwrapped Page<Issue> page, Map<String, Long> counts)
      implements Disclosing {
    @Override
    public void disclose(Disclosure disclosure) {
      page.disclose(disclosure);
    }
  }

  /** An issue over all time, with its latest decisions, latest first. */
  public record Detailed(
      @JsonUnwrapped Issue issue,
      List<RecordedDecision> decisions,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Analysis analysis)
      implements Disclosing {
    @Override
    public void disclose(Disclosure disclosure) {
      issue.disclose(disclosure);
      if (analysis != null) {
        analysis.disclose(disclosure);
      }
    }
  }

  IssueQueries(
      ReadModel readModel,
      DecisionStore store,
      AnalysisStore analyses,
      IssueReader reader,
      Regressions regressions,
      SettingChanges changes,
      Clock clock) {
    this.readModel = readModel;
    this.store = store;
    this.analyses = analyses;
    this.reader = reader;
    this.regressions = regressions;
    this.changes = changes;
    this.clock = clock;
  }

  /** The issues of a page share the columns of their trends. */
  public Listed list(String workspace, IssueQuery query, PageRequest request) {
    Paging paging = new Paging("issues", request);
    IssueRank after = paging.after(IssueRank.CURSOR).map(IssueRank::ofCursor).orElse(null);
    IssueDecisions decisions = store.of(workspace);
    IssueRanking ranking = rank(workspace, query, decisions, after, paging.rowsToFetch());
    List<Instant> seen = new ArrayList<>();
    for (Reach reach : Iterables.limit(ranking.reaches(), paging.limit())) {
      Optional.ofNullable(reach.first()).ifPresent(seen::add);
      Optional.ofNullable(reach.last()).ifPresent(seen::add);
    }
    IssueReader.Context context =
        context(workspace, decisions, query.period(), query.zone(), seen, EXAMPLES_IN_LIST);
    Page<Issue> page =
        paging.page(
            ranking.ranks(),
            IssueRank::cursor,
            rank -> reader.read(context, rank.id()),
            () -> false);
    Map<String, Long> counts = new LinkedHashMap<>();
    ranking.counts().forEach((state, count) -> counts.put(state.label(), count));
    return new Listed(page, counts);
  }

  /** Takes any of the issue's causes as its id. */
  public Detailed read(String workspace, String id, ZoneId zone) {
    IssueDecisions decisions = store.of(workspace);
    String issue = reader.requireIssue(workspace, id, decisions);
    return detailed(workspace, issue, decisions, zone);
  }

  public boolean exists(String workspace, String id) {
    return reader.exists(workspace, id, store.of(workspace));
  }

  /** Also answers for an issue that a decision has just left with nothing, as by reopening it. */
  Detailed afterDecision(String workspace, String id) {
    IssueDecisions decisions = store.of(workspace);
    return detailed(workspace, decisions.issueOf(id), decisions, ZoneOffset.UTC);
  }

  /** Every issue in the list's order, each read as it is reached, with one example. */
  Iterator<Issue> all(String workspace, IssueQuery query) {
    IssueDecisions decisions = store.of(workspace);
    IssueReader.Context context =
        context(workspace, decisions, query.period(), query.zone(), List.of(), 1);
    Iterator<List<IssueRank>> batches =
        Stream.iterate(
                rank(workspace, query, decisions, null, ISSUES_PER_PASS).ranks(),
                batch -> !batch.isEmpty(),
                batch ->
                    batch.size() < ISSUES_PER_PASS
                        ? List.of()
                        : rank(
                                workspace,
                                query,
                                decisions,
                                Iterables.getLast(batch),
                                ISSUES_PER_PASS)
                            .ranks())
            .iterator();
    return Iterators.transform(
        Iterators.concat(Iterators.transform(batches, List::iterator)),
        rank -> reader.read(context, rank.id()));
  }

  private Detailed detailed(String workspace, String issue, IssueDecisions decisions, ZoneId zone) {
    List<Instant> seen = reader.ends(workspace, decisions.causesOf(issue));
    return new Detailed(
        reader.read(
            context(workspace, decisions, TimeRange.ALL, zone, seen, EXAMPLES_OF_ONE), issue),
        changes
            .latest(workspace, change -> RecordedDecision.concerns(change, issue), MAX_RECORDED)
            .stream()
            .flatMap(RecordedDecision::of)
            .toList(),
        analyses.of(workspace, issue).orElse(null));
  }

  private IssueReader.Context context(
      String workspace,
      IssueDecisions decisions,
      TimeRange period,
      ZoneId zone,
      List<Instant> seen,
      int examples) {
    TrendAxis axis = TrendAxis.of(period, seen, clock.instant(), zone);
    return new IssueReader.Context(workspace, decisions, period, axis, examples);
  }

  private IssueRanking rank(
      String workspace,
      IssueQuery query,
      IssueDecisions decisions,
      @Nullable IssueRank after,
      int limit) {
    IssueRanking ranking =
        readModel.read(
            rows -> {
              IssueRanking fresh = new IssueRanking(query, decisions, after, limit);
              rows.forEachOccurrence(workspace, query.period(), fresh::add);
              return fresh;
            });
    ranking.finish(issue -> regressions.firstOf(workspace, issue, decisions).isPresent());
    return ranking;
  }
}
