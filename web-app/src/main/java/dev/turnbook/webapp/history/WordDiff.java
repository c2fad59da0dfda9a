package dev.turnbook.webapp.history;

import com.github.difflib.DiffUtils;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Two texts, each cut into the runs that the other has too and those that it lacks. */
public record WordDiff(List<Run> before, List<Run> after) {
  /** Aligning takes quadratic time, so past this all between the like start and end is marked. */
  private static final int MAX_ALIGNED = 2000;

  private static final Pattern TOKEN =
      Pattern.compile("[\\p{L}\\p{M}\\p{N}&&[^\\p{IsHan}]]+|\\s+|\\X");

  /** A piece of one text. */
  public record Run(String text, boolean changed) {}

  static WordDiff of(String before, String after) {
    List<String> one = tokens(before);
    List<String> other = tokens(after);
    int shorter = Math.min(one.size(), other.size());
    int start = 0;
    while (start < shorter && one.get(start).equals(other.get(start))) {
      start++;
    }
    int end = 0;
    while (start + end < shorter
        && one.get(one.size() - 1 - end).equals(other.get(other.size() - 1 - end))) {
      end++;
    }
    List<String> oneMiddle = one.subList(start, one.size() - end);
    List<String> otherMiddle = other.subList(start, other.size() - end);
    BitSet removed = new BitSet();
    BitSet added = new BitSet();
    if (oneMiddle.size() + otherMiddle.size() > MAX_ALIGNED) {
      removed.set(start, one.size() - end);
      added.set(start, other.size() - end);
    } else {
      for (var delta : DiffUtils.diff(oneMiddle, otherMiddle).getDeltas()) {
        mark(removed, start + delta.getSource().getPosition(), delta.getSource().size());
        mark(added, start + delta.getTarget().getPosition(), delta.getTarget().size());
      }
    }
    return new WordDiff(runs(one, removed), runs(other, added));
  }

  private static void mark(BitSet changed, int from, int count) {
    changed.set(from, from + count);
  }

  private static List<String> tokens(String text) {
    return TOKEN.matcher(text).results().map(MatchResult::group).toList();
  }

  private static List<Run> runs(List<String> tokens, BitSet changed) {
    // A space between two changed words is marked too, so that they read as one phrase.
    for (int i = 1; i < tokens.size(); i++) {
      if (tokens.get(i).isBlank() && changed.get(i - 1) && changed.get(i + 1)) {
        changed.set(i);
      }
    }
    List<Run> runs = new ArrayList<>();
    int from = 0;
    for (int i = 1; i <= tokens.size(); i++) {
      if (i == tokens.size() || changed.get(i) != changed.get(from)) {
        runs.add(new Run(String.join("", tokens.subList(from, i)), changed.get(from)));
        from = i;
      }
    }
    return runs;
  }
}
