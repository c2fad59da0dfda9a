package dev.turnbook.reader.turn;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of an expired trace: counts, times and models' names. Its JSON is a stored format.
 */
public record TraceTotals(
    int spans,
    List<TurnTotals> turns,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable BackgroundTotals background) {
  public static final String FLAG = "The trace has expired";
  private static final String ERROR = "The reason has expired";

  /**
   * What is kept of a turn. The link stays, so that a turn of several traces still counts as one.
   *
   * @param charges absent in format 1
   */
  public record TurnTotals(
      Instant startedAt,
      Instant endedAt,
      boolean failed,
      Usage usage,
      TurnLink link,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Charge> charges) {}

  /** What is kept of {@link BackgroundWork}. */
  public record BackgroundTotals(
      Instant startedAt,
      Instant endedAt,
      boolean failed,
      Usage usage,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Charge> charges) {}

  public static TraceTotals of(TraceContents contents) {
    BackgroundWork backgroundWork = contents.background();
    return new TraceTotals(
        contents.spans(),
        contents.turns().stream()
            .map(
                turn ->
                    new TurnTotals(
                        turn.startedAt(),
                        turn.endedAt(),
                        turn.failed(),
                        turn.usage(),
                        turn.link(),
                        turn.charges()))
            .toList(),
        backgroundWork == null
            ? null
            : new BackgroundTotals(
                backgroundWork.startedAt(),
                backgroundWork.endedAt(),
                backgroundWork.error() != null,
                backgroundWork.usage(),
                backgroundWork.charges()));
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
            chargesOf(background.charges, background.usage),
            background.failed ? ERROR : null);
  }

  public List<Turn> toTurns(String traceId) {
    return turns.stream()
        .map(
            turn ->
                Turn.empty(List.of(traceId), turn.startedAt, turn.endedAt, turn.link)
                    .withOutcome(turn.failed ? ERROR : null, List.of(FLAG))
                    .withCharges(chargesOf(turn.charges, turn.usage)))
        .toList();
  }

  /** Format 1 kept no models, so its usage counts as one call that cannot be priced. */
  private static List<Charge> chargesOf(@Nullable List<Charge> kept, Usage usage) {
    if (kept != null) {
      return kept;
    }
    return usage.equals(Usage.NONE) ? List.of() : List.of(Charge.of(null, 1, usage));
  }
}
