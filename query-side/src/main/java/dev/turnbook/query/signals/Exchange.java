package dev.turnbook.query.signals;

import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Voice;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user said and all that followed until the user spoke again, whether a trace or a
 * transcript tells it.
 *
 * @param assistant its texts in order, with those before tool calls
 * @param replied whether the assistant had the last word
 * @param messages the indexes of all its messages
 * @param turn absent where only a transcript shows the exchange. Its steps have no values.
 */
public record Exchange(
    Instant startedAt,
    List<Said> user,
    List<Said> assistant,
    boolean replied,
    List<Call> calls,
    CodeUse codes,
    List<Integer> messages,
    @Nullable Turn turn) {
  /** The index of something that no message shows. */
  public static final int NO_MESSAGE = -1;

  /** The text of a message. */
  public record Said(String text, int message) {}

  /** A tool call, with the indexes of the messages that ask for it and answer it. */
  public record Call(
      String name, CallPrint print, @Nullable String error, int message, int resultMessage) {
    public boolean failed() {
      return error != null;
    }
  }

  /** How many of the exchanges after it may change its signals. */
  public int awaitedLater() {
    if (calls.stream().anyMatch(Call::failed)) {
      return Surroundings.NEAR;
    }
    return replied ? 0 : 1;
  }

  /** Absent unless a trace says that the exchange was spoken. */
  public @Nullable Voice voice() {
    return turn == null ? null : turn.voice();
  }
}
