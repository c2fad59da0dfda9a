package dev.turnbook.quality.issues;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.readmodel.OccurrenceRows;
import dev.turnbook.query.signals.SignalKind;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IssueRulesTest {
  private static final Instant NOON = Instant.parse("2026-03-28T12:00:00Z");

  @Test
  void aRankingOfManyCausesKeepsOnlyItsPageAndCountsAMergedChatOnce() {
    IssueDecisions decisions =
        new IssueDecisions(
            List.of(new CauseDecision(id(99_999), IssueState.OPEN, null, id(3), null)));
    var query = new IssueQuery(Set.of(IssueState.values()), TimeRange.ALL, ZoneOffset.UTC, false);
    IssueRanking ranking = new IssueRanking(query, decisions, null, 3);
    for (int cause = 0; cause < 100_000; cause++) {
      int chats = cause == 500 ? 1000 : cause == 99_999 ? 2 : 1;
      for (int turn = 0; turn < 3 * chats; turn++) {
        ranking.add(
            new OccurrenceRows.Occurrence(cause, turn, id(turn % chats).repeat(2), 1, 0, null));
      }
    }
    ranking.finish(issue -> false);

    assertThat(ranking.ranks())
        .containsExactly(
            new IssueRank(IssueState.OPEN, 1000, id(500)),
            new IssueRank(IssueState.OPEN, 2, id(3)),
            new IssueRank(IssueState.OPEN, 1, id(0)));
    assertThat(ranking.counts()).containsEntry(IssueState.OPEN, 99_999L);
  }

  @Test
  void aCauseThatWasResolvedLaterKeepsItsTimeThroughMergeAndUnmerge() {
    Instant later = NOON.plusSeconds(60);
    CauseDecision target = CauseDecision.none(id(1)).withState(IssueState.RESOLVED, NOON);
    CauseDecision other = CauseDecision.none(id(2)).withState(IssueState.RESOLVED, later);
    List<CauseDecision> all =
        new ArrayList<>(
            new IssueDecisions(List.of(target, other)).merge(id(1), List.of(id(2), id(3))));
    all.add(target);
    IssueDecisions merged = new IssueDecisions(all);

    assertThat(merged.causesOf(id(1))).map(merged::resolvedAt).containsExactly(NOON, later, NOON);
    assertThat(merged.unmerge(id(1), id(2))).isEqualTo(other);
    assertThat(merged.merge(id(4), List.of(id(3))))
        .map(CauseDecision::cause)
        .containsExactly(id(1), id(2), id(3));
    assertThatThrownBy(
            () ->
                merged.merge(id(1), IntStream.range(10, 108).mapToObj(IssueRulesTest::id).toList()))
        .hasMessage("An issue has at most 100 causes");
  }

  @Test
  void aTrendGoesByHoursThenByTheZonesDaysAndStaysShort() {
    ZoneId paris = ZoneId.of("Europe/Paris");
    Instant now = NOON.plus(Duration.ofDays(3));
    TrendAxis days = TrendAxis.of(TimeRange.ALL, List.of(NOON), now, paris);

    assertThat(days.with(new long[days.columns()]))
        .map(column -> Duration.between(column.from(), column.to()).toHours())
        .containsExactly(24L, 23L, 24L, 24L);
    assertThat(days.columnOf(Instant.parse("2026-03-28T23:00:00Z").toEpochMilli())).isEqualTo(1);
    assertThat(TrendAxis.of(TimeRange.ALL, List.of(now), now, paris).columns()).isEqualTo(24);
    assertThat(TrendAxis.of(TimeRange.ALL, List.of(Instant.EPOCH), now, paris).columns())
        .isEqualTo(24);
    assertThat(
            TrendAxis.of(TimeRange.ALL, List.of(now.minus(Duration.ofDays(959))), now, paris)
                .columns())
        .isEqualTo(48);
    assertThat(TrendAxis.of(TimeRange.of(now, null), List.of(), NOON, paris).columns())
        .isEqualTo(1);
  }

  @Test
  void titlesSayWhatFailed() {
    assertThat(IssueTitles.ofFailure(FailureCause.of("tool", "track", "Error: no order 17")))
        .isEqualTo("track fails: no order …");
    assertThat(IssueTitles.ofFailure(FailureCause.of("llm", "small", "")))
        .isEqualTo("The model small fails without an error text");
    assertThat(Stream.of(SignalKind.values()).map(kind -> IssueTitles.ofSignal(kind, "")))
        .doesNotHaveDuplicates();
  }

  private static String id(long number) {
    return HexFormat.of().toHexDigits(number);
  }
}
