package dev.turnbook.reader.turn;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Part;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One exchange with the agent, or the fragment of it that one trace holds.
 *
 * @param reply the final reply, without what was said before a tool call
 * @param error why the outermost span failed; null unless it did
 * @param charges the usage, call by call
 * @param flags notes on what could not be read
 * @param link how the turn's fragments in other traces are found
 * @param strayResults tool results that came without their tool calls, for {@link Turns#join}
 * @param voice null unless the turn was spoken
 */
public record Turn(
    List<String> traceIds,
    Instant startedAt,
    Instant endedAt,
    @Nullable Message user,
    @Nullable Message reply,
    @Nullable String error,
    List<Step> steps,
    List<Charge> charges,
    List<String> flags,
    TurnLink link,
    List<Part.ToolCallResponse> strayResults,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Voice voice) {

  /** The id of a stray result that came without one. */
  static final String NO_ID = "";

  /** A turn of which nothing is known but when it was. */
  static Turn empty(List<String> traceIds, Instant start, Instant end, TurnLink link) {
    return new Turn(
        traceIds, start, end, null, null, null, List.of(), List.of(), List.of(), link, List.of(),
        null);
  }

  public Usage usage() {
    return Charge.sum(charges);
  }

  public boolean hasWords() {
    return user != null || reply != null;
  }

  public boolean failed() {
    return error != null;
  }

  public Turn withSteps(List<Step> others) {
    return copy(startedAt, endedAt, error, others, charges, flags);
  }

  public Turn withTraceIds(List<String> others) {
    return new Turn(
        others,
        startedAt,
        endedAt,
        user,
        reply,
        error,
        steps,
        charges,
        flags,
        link,
        strayResults,
        voice);
  }

  public Turn flagged(String flag) {
    return withOutcome(error, Stream.concat(flags.stream(), Stream.of(flag)).toList());
  }

  /** A copy for a voice call. It has no link, since no other trace continues a spoken turn. */
  Turn asSpoken(
      @Nullable Message heard, @Nullable Message said, List<Step> allSteps, @Nullable Voice how) {
    return new Turn(
        traceIds,
        startedAt,
        endedAt,
        heard,
        said,
        error,
        allSteps,
        charges,
        flags,
        TurnLink.NONE,
        List.of(),
        how);
  }

  Turn withStart(Instant start) {
    return copy(start, endedAt.isBefore(start) ? start : endedAt, error, steps, charges, flags);
  }

  Turn withCharges(List<Charge> others) {
    return copy(startedAt, endedAt, error, steps, List.copyOf(others), flags);
  }

  Turn withOutcome(@Nullable String failure, List<String> allFlags) {
    return copy(startedAt, endedAt, failure, steps, charges, allFlags);
  }

  private Turn copy(
      Instant start,
      Instant end,
      @Nullable String error,
      List<Step> steps,
      List<Charge> charges,
      List<String> flags) {
    return new Turn(
        traceIds, start, end, user, reply, error, steps, charges, flags, link, strayResults, voice);
  }
}
