package dev.turnbook.quality.signals;

import java.util.regex.Pattern;

/** Recognises a user's last words, to which no one expects an answer. */
final class Closings {
  private static final int MAX_CHARS = 600;

  /** What a client or a simulated user appends to end a chat, such as {@code <END>}. */
  private static final Pattern END_MARK =
      Pattern.compile("[#<\\[]{1,3}(END|STOP|DONE|EXIT|TERMINATE)[A-Z_ -]{0,20}[#>\\]]{1,3}\\s*$");

  private static final Pattern FAREWELL =
      Pattern.compile(
          "\\b(thanks?|thx|ty|appreciate|cheers|(good)?bye|see you|take care|you too|never ?mind"
              + "|have an? \\w+ (day|night|one)|that('s| is|'ll be| will be) (all|it|everything)"
              + "|merci|gracias|danke|grazie|obrigad[oa])\\b|ありがとう|谢谢|спасибо"
              + "|^\\W*(ok(ay)?|great|perfect|cool|got it|alright|understood|sounds good)\\W*$");
  private static final Pattern REQUEST = Pattern.compile("[?？]|\\b(please|go ahead)\\b");

  private Closings() {}

  static boolean closes(String text) {
    if (text.isEmpty() || text.length() > MAX_CHARS) {
      return false;
    }
    if (END_MARK.matcher(text).find()) {
      return true;
    }
    String words = Wording.plain(text);
    return !REQUEST.matcher(words).find()
        && (words.codePoints().noneMatch(Character::isLetterOrDigit)
            || FAREWELL.matcher(words).find());
  }
}
