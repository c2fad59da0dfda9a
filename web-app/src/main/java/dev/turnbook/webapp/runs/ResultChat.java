package dev.turnbook.webapp.runs;

import dev.turnbook.quality.runs.Finding;
import dev.turnbook.quality.runs.ResultView;
import dev.turnbook.quality.runs.TestTurn;
import dev.turnbook.shared.score.Evidence;
import dev.turnbook.webapp.chat.ChatPage;
import dev.turnbook.webapp.chat.Excerpt;
import dev.turnbook.webapp.chat.SignalNotes;
import dev.turnbook.webapp.judges.JudgeWords;
import dev.turnbook.webapp.page.ListSlice;
import dev.turnbook.webapp.page.PageQuery;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a result's chat that a page shows. The query's {@code turn} chooses the page that has
 * that turn, {@code span} opens one of its steps, and {@code whole} shows one turn without cuts.
 */
public final class ResultChat {
  /** Traces that match no message gather at one turn, so a turn may have any number. */
  private static final int TRACES_OF_A_TURN = 5;

  private final ResultView result;
  private final boolean whole;
  private final long target;
  private final String openSpan;
  private final ListSlice<TestTurn> turns;

  ResultChat(ResultView result, PageQuery query) {
    this.result = result;
    whole = query.has("whole");
    target = Math.min(query.number("turn", 0), result.turns().size());
    openSpan = query.get("span");
    int size = whole ? 1 : ChatPage.SIZE;
    turns =
        ListSlice.of(
            result.turns(),
            target == 0 ? query : query.with("skip", Long.toString((target - 1) / size * size)),
            size);
  }

  public ListSlice<TestTurn> turns() {
    return turns;
  }

  /** What the links to further pages keep of the query. */
  public PageQuery place() {
    return PageQuery.NONE.with("whole", whole ? "true" : null);
  }

  public boolean isTarget(TestTurn turn) {
    return turn.number() == target;
  }

  public boolean wentWrongFirst(TestTurn turn) {
    return Objects.equals(result.firstWrongTurn(), turn.number());
  }

  /** Empty where no step of the turn is open. */
  public String openSpan(TestTurn turn) {
    return isTarget(turn) ? openSpan : "";
  }

  public Excerpt excerpt(TestTurn turn) {
    return whole
        ? Excerpt.WHOLE
        : Excerpt.preview(
            PageQuery.NONE
                .with("turn", Integer.toString(turn.number()))
                .with("whole", "true")
                .on(RunLinks.result(result.id())));
  }

  /** The turn's first traces, and the one with the open step. */
  public List<TestTurn.Traced> traces(TestTurn turn) {
    return Stream.concat(
            turn.traced().stream().limit(TRACES_OF_A_TURN),
            turn.traced().stream()
                .skip(TRACES_OF_A_TURN)
                .filter(traced -> hasStep(traced, openSpan(turn)))
                .limit(1))
        .toList();
  }

  public List<SignalNotes.Note> signals(TestTurn turn) {
    return turn.traced().stream()
        .flatMap(traced -> SignalNotes.notes(traced.signals(), traced.outline().failed()).stream())
        .distinct()
        .toList();
  }

  public List<Finding> decidedIn(TestTurn turn) {
    return result.findings().stream()
        .filter(finding -> Objects.equals(finding.turn(), turn.number()))
        .toList();
  }

  /** Whether the chat ends with a message that the agent did not answer. */
  public boolean endsUnanswered() {
    return !result.turns().isEmpty()
        && result.turns().get(result.turns().size() - 1).exchange().reply() == null;
  }

  /** Where a judge's quote is from. */
  public record Source(String name, @Nullable String link) {}

  public Source source(Evidence quote) {
    return result.turns().stream()
        .filter(turn -> turn.holds(quote))
        .findFirst()
        .map(
            turn ->
                new Source(
                    "Turn " + turn.number(),
                    RunLinks.turn(result.id(), turn.number(), quote.spanId())))
        .orElseGet(() -> new Source(JudgeWords.place(quote), null));
  }

  private static boolean hasStep(TestTurn.Traced traced, String spanId) {
    return traced.outline().steps().stream().anyMatch(step -> spanId.equals(step.spanId()));
  }
}
