package dev.turnbook.quality.issues;

import dev.turnbook.query.figures.facts.FailureCause;
import java.util.Comparator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An issue's place in a list: by state, then with the most conversations first. */
record IssueRank(IssueState state, int conversations, String id) {
  static final Comparator<IssueRank> ORDER =
      Comparator.comparing(IssueRank::state)
          .thenComparingInt(rank -> -rank.conversations)
          .thenComparing(IssueRank::id);

  static final Pattern CURSOR =
      Pattern.compile(
          "(%s) (\\d{1,9}) (%s)"
              .formatted(
                  Stream.of(IssueState.values()).map(Enum::name).collect(Collectors.joining("|")),
                  FailureCause.ID_FORM));

  static IssueRank ofCursor(MatchResult parts) {
    return new IssueRank(
        IssueState.valueOf(parts.group(1)), Integer.parseInt(parts.group(2)), parts.group(3));
  }

  String cursor() {
    return state.name() + ' ' + conversations + ' ' + id;
  }
}
