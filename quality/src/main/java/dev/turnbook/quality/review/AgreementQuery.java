package dev.turnbook.quality.review;

import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.ScoreFilter;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import org.jspecify.annotations.Nullable;

/**
 * Whose scores are compared, in which conversations.
 *
 * @param score the scores' name, which the filter asks for too
 * @param a with it, only this author's pairs
 * @param b with it, only the pair of a and b
 * @param judge with it, this judge's verdicts take a's place, and every score is pass or fail
 */
public record AgreementQuery(
    String score,
    @Nullable String a,
    @Nullable String b,
    @Nullable String judge,
    ConversationFilter filter) {

  public static AgreementQuery parse(RawParameters raw, ConversationFilter filter, Caller caller) {
    String score = filter.score().name();
    if (score == null) {
      throw RawParameters.refusal("score", "the name of the scores to compare", null);
    }
    String a = raw.text("a").map(name -> ScoreFilter.author(name, caller)).orElse(null);
    String b = raw.text("b").map(name -> ScoreFilter.author(name, caller)).orElse(null);
    if (a != null && a.equals(b)) {
      throw Refusal.invalid("a and b must be two different authors");
    }
    String judge = raw.text("judge").orElse(null);
    if (judge != null && a != null) {
      throw Refusal.invalid("judge takes the place of a, so name the reviewer as b");
    }
    return new AgreementQuery(score, a, b, judge, filter);
  }

  /** Whether a pair is asked for in this order. Where neither is named, the alphabet decides. */
  boolean asksFor(String first, String second) {
    if (a == null && b == null) {
      return first.compareTo(second) < 0;
    }
    return !first.equals(second)
        && (a == null || a.equals(first))
        && (b == null || b.equals(second));
  }
}
