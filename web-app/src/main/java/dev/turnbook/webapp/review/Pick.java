package dev.turnbook.webapp.review;

import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.score.Target;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a reviewer has chosen to label or comment on, as a radio button's value holds it.
 *
 * @param turn the number of the turn that shows it; empty for the whole chat
 */
public record Pick(Target target, String turn) {
  static final Pick CHAT = new Pick(Target.CONVERSATION, "");
  private static final Pattern FORM = Pattern.compile("([\\d.]{1,20}) (\\d{1,9})(?: (\\w{32}))?");

  static Pick parse(String value) {
    if (value.isEmpty()) {
      return CHAT;
    }
    Matcher parts = FORM.matcher(value);
    if (!parts.matches()) {
      throw Refusal.invalid("Choose the whole chat, a turn or a message");
    }
    int index = Integer.parseInt(parts.group(2));
    String traceId = parts.group(3);
    return new Pick(
        traceId == null ? Target.message(index) : Target.turn(traceId, index), parts.group(1));
  }

  public String value() {
    if (target.traceId() != null) {
      return turn + ' ' + target.turnIndex() + ' ' + target.traceId();
    }
    return target.messageIndex() == null ? "" : turn + ' ' + target.messageIndex();
  }

  public String words() {
    return target.traceId() == null ? ReviewWords.target(target) : "turn " + turn;
  }
}
