package dev.turnbook.command.privacy.masking;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Groups of digits with only a little punctuation between them, as in {@code (202) 555-0143}. */
record DigitRun(String text, List<Group> groups) {
  private static final int LONGEST_GAP = 3;

  record Group(int start, int end) {
    int length() {
      return end - start;
    }
  }

  static void forEach(String text, int fewestDigits, Consumer<DigitRun> action) {
    for (int at = 0; at < text.length(); at++) {
      if (!isDigit(text, at)) {
        continue;
      }
      List<Group> groups = new ArrayList<>();
      int digits = 0;
      for (int start = at; isDigit(text, start); start = afterGap(text, at)) {
        at = start;
        while (isDigit(text, at)) {
          at++;
        }
        groups.add(new Group(start, at));
        digits += at - start;
      }
      if (digits >= fewestDigits) {
        action.accept(new DigitRun(text, groups));
      }
    }
  }

  int start(int group) {
    return groups.get(group).start;
  }

  int end(int group) {
    return groups.get(group).end;
  }

  String digits(int group) {
    return text.substring(start(group), end(group));
  }

  /** Whether a hyphen alone ties this group to the one before it, as within a longer code. */
  boolean isTiedToPrevious(int group) {
    return group > 0
        && group < groups.size()
        && start(group) - end(group - 1) == 1
        && text.charAt(end(group - 1)) == '-';
  }

  /** Whether the range is one group of digits that touches a letter, as inside a hash. */
  boolean isInWord(int first, int last) {
    return first == last && (isLetter(text, start(first) - 1) || isLetter(text, end(last)));
  }

  boolean isWhole(int first, int last) {
    return first == 0 && last == groups.size() - 1;
  }

  static boolean isDigit(String text, int at) {
    return at >= 0 && at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }

  static boolean isLetter(String text, int at) {
    return at >= 0
        && at < text.length()
        && text.charAt(at) < 0x80
        && Character.isLetter(text.charAt(at));
  }

  private static int afterGap(String text, int start) {
    int end = start;
    while (end < Math.min(text.length(), start + LONGEST_GAP)
        && " -./()".indexOf(text.charAt(end)) >= 0) {
      end++;
    }
    return end;
  }
}
