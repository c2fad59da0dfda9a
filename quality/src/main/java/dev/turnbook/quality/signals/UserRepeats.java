package dev.turnbook.quality.signals;

import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.Surroundings;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The user said the same thing again, or said that they were doing so. */
final class UserRepeats {
  /** Shorter messages are answers that fit many questions. */
  private static final int MIN_CHARS = 15;

  private static final int MAX_CHARS = 2000;

  /** A repeat has all the words of the shorter message, which are this share of the longer. */
  private static final double MIN_SHARE = 0.7;

  private static final Pattern ASSENT =
      Pattern.compile("(?i)\\W*(yes|yeah|yep|ok|okay|sure|thanks?|continue|go (on|ahead)|next)\\b");
  private static final Wording SAYING_SO =
      new Wording(
          List.of("told you", "i said", "already", "i just", " time"),
          "i('ve| have)? (already|just) (told you|said|gave you|given you|asked)",
          "i told you",
          "(as|like) i said",
          "for the (second|third|fourth|last) time,? i",
          "how many times (do|must) i");

  private UserRepeats() {}

  static List<Signal> find(Surroundings at) {
    Exchange previous = at.current().user().isEmpty() ? null : at.previous().orElse(null);
    if (previous == null || previous.user().isEmpty()) {
      return List.of();
    }
    Exchange.Said now = at.current().user().get(0);
    Exchange.Said before = previous.user().get(previous.user().size() - 1);
    if (saysTheSame(before.text(), now.text())) {
      return List.of(signal(now, "The user said the same thing again."));
    }
    return SAYING_SO
        .in(now.text())
        .map(phrase -> List.of(signal(now, "The user said “" + phrase.quote() + "”.")))
        .orElse(List.of());
  }

  private static boolean saysTheSame(String earlier, String now) {
    int shorter = Math.min(earlier.length(), now.length());
    int longer = Math.max(earlier.length(), now.length());
    if (shorter < MIN_CHARS || 2 * shorter < longer) {
      return false;
    }
    return (longer > MAX_CHARS ? earlier.equals(now) : sharesWords(earlier, now))
        && !ASSENT.matcher(now).lookingAt();
  }

  private static boolean sharesWords(String one, String other) {
    Set<Integer> ofOne = wordHashes(one);
    Set<Integer> ofOther = wordHashes(other);
    Set<Integer> fewer = ofOne.size() <= ofOther.size() ? ofOne : ofOther;
    Set<Integer> more = ofOne.size() <= ofOther.size() ? ofOther : ofOne;
    return !fewer.isEmpty() && fewer.size() >= MIN_SHARE * more.size() && more.containsAll(fewer);
  }

  private static Set<Integer> wordHashes(String text) {
    Set<Integer> hashes = new HashSet<>();
    int hash = 0;
    for (int at = 0; at <= text.length(); at++) {
      if (at < text.length() && Character.isLetterOrDigit(text.charAt(at))) {
        hash = 31 * hash + Character.toLowerCase(text.charAt(at));
      } else if (hash != 0) {
        hashes.add(hash);
        hash = 0;
      }
    }
    return hashes;
  }

  private static Signal signal(Exchange.Said said, String detail) {
    return Signal.of(SignalKind.USER_REPEATED, "", List.of(said.message()), detail);
  }
}
