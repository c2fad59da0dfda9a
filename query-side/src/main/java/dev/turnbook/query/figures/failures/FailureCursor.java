package dev.turnbook.query.figures.failures;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.payload.Sha256;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A place in the ranking of failure groups, which each page counts afresh.
 *
 * @param served how many groups the pages before have had
 * @param untilMillis the latest turn that was counted; later turns would move groups between pages
 * @param digest of the served groups' ids, since late spans and deletions can still move groups
 */
record FailureCursor(int served, long untilMillis, String digest) {
  static final Pattern FORM = Pattern.compile("(\\d{1,9}) (-?\\d{1,18}) ([0-9a-f]{16})");

  static FailureCursor parse(MatchResult groups) {
    return new FailureCursor(
        Integer.parseInt(groups.group(1)), Long.parseLong(groups.group(2)), groups.group(3));
  }

  static FailureCursor after(FailureTotal last, List<FailureTotal> ranked, long until) {
    int served = ranked.indexOf(last) + 1;

    return new FailureCursor(served, until, digest(ranked, served));
  }

  /** The groups that are yet to be served. Refuses where one would be missed or repeated. */
  List<FailureTotal> rest(List<FailureTotal> ranked) {
    if (served > ranked.size() || !digest.equals(digest(ranked, served))) {
      throw new Refusal(
          Refusal.Reason.CONFLICT,
          "The groups have changed places since the page before; start again, or raise limit");
    }
    return ranked.subList(served, ranked.size());
  }

  @Override
  public String toString() {
    return served + " " + untilMillis + " " + digest;
  }

  private static String digest(List<FailureTotal> ranked, int served) {
    String ids = ranked.stream().limit(served).map(FailureTotal::id).sorted().collect(joining());
    return Sha256.hex(ids.getBytes(UTF_8)).substring(0, 16);
  }
}
