package dev.turnbook.query.conversation;

import dev.turnbook.query.signals.SignalKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A window that was opened at a {@link Place}.
 *
 * @param numbers of the window's entries
 * @param firstMessages for each entry, the index by which signals know its first message
 * @param turns the number of the conversation's last turn
 * @param target the entry at the place; null if the conversation has none
 * @param wrapped whether the looking went on from the other end
 * @param hits null without a search
 * @param outline null if there are no problems, or reading it is put off
 */
public record PlacedWindow(
    Window window,
    List<TurnNumber> numbers,
    List<Integer> firstMessages,
    int turns,
    @Nullable TurnNumber target,
    boolean wrapped,
    @Nullable Hits hits,
    boolean hasProblems,
    @Nullable Outline outline) {
  /**
   * What a search finds. A hit is an entry.
   *
   * @param phrases each as its folded words
   * @param count null while counting is put off
   * @param position the target's among the hits, from 1; 0 if it is no hit or they are not counted
   * @param partial whether hits have only some of the phrases, since no entry has them all
   * @param isChatId whether the whole search is one of the conversation's ids
   */
  public record Hits(
      List<List<String>> phrases,
      @Nullable Integer count,
      int position,
      boolean partial,
      boolean isChatId) {}

  /** Some of the {@code total} entries that have problems, after passing over {@code from}. */
  public record Outline(List<Line> lines, int from, int total) {
    /** The most lines that are read at once. */
    public static final int SIZE = 50;
  }

  /** An entry's gravest problem, and every kind of problem and of signal that it has. */
  public record Line(
      TurnNumber number,
      TurnProblem first,
      List<TurnProblem.Kind> kinds,
      List<SignalKind> signals) {}
}
