package dev.turnbook.quality.runs;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.Maps;
import dev.turnbook.shared.failure.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Two runs of a suite, case by case, from a to b. The changes that matter most come first.
 *
 * @param shared the figures of the cases that both runs played, unedited
 */
public record RunComparison(Run a, Run b, Shared shared, List<CasePair> cases) {
  public record Shared(int cases, RunFigures a, RunFigures b) {}

  /** {@code edited} says that the case itself differs between the runs. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record CasePair(
      String id,
      String name,
      Change change,
      boolean edited,
      RunReport.@Nullable CaseReport a,
      RunReport.@Nullable CaseReport b) {
    @JsonIgnore
    public boolean isShared() {
      return !edited
          && a != null
          && b != null
          && a.figures().tests() > 0
          && b.figures().tests() > 0;
    }
  }

  public enum Change {
    BROKEN,
    FIXED,
    /** Its trials disagree in either run, so a difference may be chance. */
    FLAKY,
    /** A run neither passed nor failed it. */
    UNKNOWN,
    STILL_FAILING,
    ADDED,
    REMOVED,
    STILL_PASSING;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static Change between(Tally a, Tally b) {
      if (a.verdict() == Tally.Verdict.FLAKY || b.verdict() == Tally.Verdict.FLAKY) {
        return FLAKY;
      }
      if (a.passed() + a.failed() == 0 || b.passed() + b.failed() == 0) {
        return UNKNOWN;
      }
      if (a.failed() > 0) {
        return b.failed() > 0 ? STILL_FAILING : FIXED;
      }
      return b.failed() > 0 ? BROKEN : STILL_PASSING;
    }
  }

  static RunComparison of(RunReport a, RunReport b) {
    if (!a.run().suiteId().equals(b.run().suiteId())) {
      throw Refusal.invalid("The two runs must be of the same suite");
    }
    Map<String, RunReport.CaseReport> onlyInA =
        new LinkedHashMap<>(Maps.uniqueIndex(a.cases(), RunReport.CaseReport::id));
    List<CasePair> pairs = new ArrayList<>();
    for (RunReport.CaseReport after : b.cases()) {
      RunReport.CaseReport before = onlyInA.remove(after.id());
      pairs.add(
          new CasePair(
              after.id(),
              after.name(),
              before == null ? Change.ADDED : Change.between(before.tests(), after.tests()),
              before != null && !before.definition().equals(after.definition()),
              before,
              after));
    }
    onlyInA
        .values()
        .forEach(
            before ->
                pairs.add(
                    new CasePair(before.id(), before.name(), Change.REMOVED, false, before, null)));
    pairs.sort(Comparator.comparing(CasePair::change));
    List<CasePair> shared = pairs.stream().filter(CasePair::isShared).toList();
    return new RunComparison(
        a.run(),
        b.run(),
        new Shared(
            shared.size(),
            RunReport.figuresOf(shared.stream().map(pair -> requireNonNull(pair.a)).toList()),
            RunReport.figuresOf(shared.stream().map(pair -> requireNonNull(pair.b)).toList())),
        pairs);
  }
}
