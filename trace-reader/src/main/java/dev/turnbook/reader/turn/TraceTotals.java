package dev.turnbook.reader.turn;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is kept of an expired trace: counts and times, and no text. Its JSON is a stored format. */
public record TraceTotals(
    int spans,
    List<TurnTotals> turns,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable BackgroundTotals background) {
  private static final String FLAG = "The trace has expired";
  private static final String ERROR = "The reason has expired";

  /**
   * What is kept of a turn. The link stays, so that a turn of several traces still counts as one.
   */
  public record TurnTotals(
      Instant startedAt, Instant endedAt, boolean failed, Usage usage, TurnLink link) {}

  /** What is kept of {@link BackgroundWork}. */
  public record BackgroundTotals(Instant startedAt, Instant endedAt, boolean failed, Usage usage) {}

  public static TraceTotals of(TraceContents contents) {
    BackgroundWork backgroundWork = contents.background();
    return new TraceTotals(
        contents.spans(),
        contents.turns().stream()
            .map(
                turn ->
                    new TurnTotals(
                        turn.startedAt(), turn.endedAt(), turn.failed(), turn.usage(), turn.link()))
            .toList(),
        backgroundWork == null
            ? null
            : new BackgroundTotals(
                backgroundWork.startedAt(),
                backgroundWork.endedAt(),
                backgroundWork.error() != null,
                backgroundWork.usage()));
  }

  @Nullable BackgroundWork toBackground(String traceId) {
    return background == null
        ? null
        : new BackgroundWork(
            traceId,
            FLAG,
            background.startedAt,
            background.endedAt,
            null,
            background.usage,
            background.failed ? ERROR : null);
  }

  public List<Turn> toTurns(String traceId) {
    return turns.stream()
        .map(
            turn ->
                Turn.empty(List.of(traceId), turn.startedAt, turn.endedAt, turn.link)
                    .withOutcome(turn.failed ? ERROR : null, turn.usage, List.of(FLAG)))
        .toList();
  }
}
