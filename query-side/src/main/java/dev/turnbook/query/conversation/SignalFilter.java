package dev.turnbook.query.conversation;

import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.facts.JudgeScores;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.parameters.Periods;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.ChatSignals;
import dev.turnbook.query.signals.SignalKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a conversation must have shown.
 *
 * @param causes the ids of failure groups, or of the causes of signals or verdicts, of which it
 *     must have one
 * @param period in which the turn with one of the causes began
 */
public record SignalFilter(@Nullable SignalKind kind, List<String> causes, TimeRange period) {
  public static final SignalFilter ANY = new SignalFilter(null, List.of(), TimeRange.ALL);
  public static final int MAX_CAUSES = 100;

  static SignalFilter parse(RawParameters raw) {
    List<String> causes =
        raw.matching(
                "cause",
                "%1$s(,%1$s){0,%2$d}".formatted(FailureCause.ID_FORM, MAX_CAUSES - 1),
                "an issue's causes, with commas between them")
            .map(text -> List.of(text.split(",")))
            .orElse(List.of());
    return new SignalFilter(
        raw.text("signal").map(text -> SignalKind.parse("signal", text)).orElse(null),
        causes,
        causes.isEmpty() ? TimeRange.ALL : Periods.parse(raw, "turnFrom", "turnTo"));
  }

  /** Checks the causes. The kind is a facet. */
  boolean matches(ChatHeader header, ChatRows rows) {
    return causes.isEmpty()
        || ChatSignals.of(header, rows).stream()
            .filter(placed -> period.contains(placed.atMillis()))
            .map(ChatSignals.Placed::signal)
            .anyMatch(signal -> signal.countsInIssue() && causes.contains(signal.cause().id()))
        || (header.figures().failures() > 0
            && rows.facts(header.id()).stream()
                .filter(fact -> period.contains(fact.atMillis()))
                .flatMap(fact -> fact.failures().stream())
                .anyMatch(failure -> causes.contains(failure.cause().id())))
        || (header.scored()
            && rows.facts(header.id()).stream()
                .flatMap(fact -> fact.scores().stream())
                .anyMatch(this::isWantedVerdict));
  }

  private boolean isWantedVerdict(Fact.Scored score) {
    Fact.JudgedTurn turn = score.failedTurn();
    return turn != null
        && period.contains(turn.atMillis())
        && causes.contains(JudgeScores.causeOf(score).id());
  }
}
