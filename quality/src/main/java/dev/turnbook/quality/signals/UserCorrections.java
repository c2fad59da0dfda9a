package dev.turnbook.quality.signals;

import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.Surroundings;
import java.util.List;
import java.util.regex.Pattern;

/** The user corrected the agent, or what they had said themselves. */
final class UserCorrections {
  private static final Wording CORRECTION =
      new Wording(
          List.of(
              "not ",
              "n't ",
              "never",
              "wrong",
              "incorrect",
              "meant",
              "mis",
              "no, i",
              "no i",
              "correction"),
          "(that|this|it)('s not| is not| isn't| wasn't) what i",
          "(that|this)('s not| is not| isn't) (right|correct|true)",
          "(that|this)('s| is) (wrong|incorrect)",
          "(that|this|it)('s| is) the wrong",
          "you('re| are) (wrong|mistaken)",
          "you('ve| have)? (misunderstood|misheard|got (it|that) wrong|made a mistake)",
          "you('ve| have)? \\w+ the wrong",
          "i (didn't|did not|never) (say|said|ask for|asked for|ask you|asked you)",
          "(?<!wrong, |what )i meant(?! to (ask|say thank))",
          "no,? i (said|asked for)",
          "there('s| is| must be| seems to be| has been|'s been) (a|some) (mistake|misunderstanding)",
          "i (misspoke|mistyped|gave you the wrong)",
          "my mistake",
          "correction(?=:)");
  private static final Pattern HEDGE = Pattern.compile("\\b(if|whether|unless|in case)\\b");

  private UserCorrections() {}

  static List<Signal> find(Surroundings at) {
    for (Exchange.Said said : at.current().user()) {
      Wording.Phrase phrase = CORRECTION.in(said.text()).orElse(null);
      if (phrase != null && !HEDGE.matcher(phrase.lead()).find()) {
        // What a user calls wrong in the first message is not of this conversation.
        return at.earlier(Surroundings.NEAR).anyMatch(earlier -> !earlier.user().isEmpty())
            ? List.of(
                Signal.of(
                    SignalKind.USER_CORRECTED,
                    "",
                    List.of(said.message()),
                    "The user said “" + phrase.quote() + "”."))
            : List.of();
      }
    }
    return List.of();
  }
}
