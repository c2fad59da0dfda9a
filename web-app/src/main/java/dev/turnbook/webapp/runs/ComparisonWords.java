package dev.turnbook.webapp.runs;

import static java.util.Objects.requireNonNull;

import dev.turnbook.quality.runs.RunComparison;
import dev.turnbook.quality.runs.RunFigures;
import dev.turnbook.quality.runs.RunReport;
import dev.turnbook.webapp.page.Formats;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** What a page says of two runs. It states differences, and never that they are significant. */
public record ComparisonWords(RunComparison comparison) {

  /** One figure of both runs, and how far the second is from the first. */
  public record Measure(String name, String a, String b, String difference) {}

  /** As in "From run 1 to run 2, 1 case is fixed, none is broken and 2 are flaky." */
  public String summary() {
    long fixed = count(RunComparison.Change.FIXED);
    long unknown = count(RunComparison.Change.UNKNOWN);
    return "From run %d to run %d, %s %s fixed, %s broken and %s flaky%s."
        .formatted(
            comparison.a().number(),
            comparison.b().number(),
            fixed == 0 ? "no case" : Formats.count(fixed, "case"),
            fixed > 1 ? "are" : "is",
            soManyAre(count(RunComparison.Change.BROKEN)),
            soManyAre(count(RunComparison.Change.FLAKY)),
            unknown == 0 ? "" : "; %s could not be compared".formatted(Formats.number(unknown)));
  }

  public long count(RunComparison.Change change) {
    return comparison.cases().stream().filter(pair -> pair.change() == change).count();
  }

  public long edited() {
    return comparison.cases().stream().filter(RunComparison.CasePair::edited).count();
  }

  /** Over the shared cases, of which there must be one. */
  public List<Measure> measures() {
    RunFigures a = comparison.shared().a();
    RunFigures b = comparison.shared().b();
    LongFunction<String> duration = Formats::duration;
    return List.of(
        passes(
            passed(RunComparison.CasePair::a),
            a.tests(),
            passed(RunComparison.CasePair::b),
            b.tests()),
        new Measure(
            "Cost per test",
            RunWords.costPerTest(a),
            RunWords.costPerTest(b),
            a.usage().unpricedCalls() + b.usage().unpricedCalls() > 0
                ? RunWords.UNKNOWN
                : difference(a.costPerTest(), b.costPerTest(), Formats::money)),
        whole("Tokens per test", a.tokensPerTest(), b.tokensPerTest(), Formats::number),
        whole("Median latency", a.latencyP50Ms(), b.latencyP50Ms(), duration),
        whole("95th percentile latency", a.latencyP95Ms(), b.latencyP95Ms(), duration));
  }

  public static String title(RunComparison.Change change) {
    return switch (change) {
      case BROKEN -> "Broken";
      case FIXED -> "Fixed";
      case FLAKY -> "Flaky";
      case UNKNOWN -> "Not compared";
      case STILL_FAILING -> "Still failing";
      case ADDED -> "Added";
      case REMOVED -> "Removed";
      case STILL_PASSING -> "Still passing";
    };
  }

  public String meaning(RunComparison.Change change) {
    int a = comparison.a().number();
    int b = comparison.b().number();
    return switch (change) {
      case BROKEN -> "Passed in run %d, and failed in run %d.".formatted(a, b);
      case FIXED -> "Failed in run %d, and passed in run %d.".formatted(a, b);
      case FLAKY -> "Trials of the same run disagree, so a difference may be chance.";
      case UNKNOWN -> "Neither passed nor failed in at least one of the runs.";
      case STILL_FAILING -> "Failed in both runs.";
      case ADDED -> "Only in run %d.".formatted(b);
      case REMOVED -> "Only in run %d.".formatted(a);
      case STILL_PASSING -> "Passed in both runs.";
    };
  }

  private int passed(Function<RunComparison.CasePair, RunReport.@Nullable CaseReport> side) {
    return comparison.cases().stream()
        .filter(RunComparison.CasePair::isShared)
        .mapToInt(pair -> requireNonNull(side.apply(pair)).tests().passed())
        .sum();
  }

  private static Measure passes(int passedA, int testsA, int passedB, int testsB) {
    double points = 100.0 * passedB / testsB - 100.0 * passedA / testsA;
    return new Measure(
        "Tests passed",
        Formats.number(passedA) + " of " + Formats.number(testsA),
        Formats.number(passedB) + " of " + Formats.number(testsB),
        points == 0 ? "None" : signed(points) + " percentage points");
  }

  private static Measure whole(
      String name, @Nullable Number a, @Nullable Number b, LongFunction<String> format) {
    return new Measure(
        name,
        a == null ? RunWords.UNKNOWN : format.apply(a.longValue()),
        b == null ? RunWords.UNKNOWN : format.apply(b.longValue()),
        difference(
            a == null ? null : BigDecimal.valueOf(a.longValue()),
            b == null ? null : BigDecimal.valueOf(b.longValue()),
            size -> format.apply(size.longValue())));
  }

  /** As in "+200 ms (+25%)". */
  private static String difference(
      @Nullable BigDecimal a, @Nullable BigDecimal b, Function<BigDecimal, String> format) {
    if (a == null || b == null) {
      return RunWords.UNKNOWN;
    }
    BigDecimal gap = b.subtract(a);
    if (gap.signum() == 0) {
      return "None";
    }
    return (gap.signum() > 0 ? "+" : "−")
        + format.apply(gap.abs())
        + (a.signum() == 0 ? "" : " (" + signed(100 * gap.doubleValue() / a.doubleValue()) + "%)");
  }

  /** A small number keeps two digits, so that it does not read as zero. */
  private static String signed(double number) {
    double size = Math.abs(number);
    return (number > 0 ? "+" : "−")
        + (size < 10
            ? BigDecimal.valueOf(size)
                .round(new MathContext(2))
                .stripTrailingZeros()
                .toPlainString()
            : Formats.number(Math.round(size)));
  }

  private static String soManyAre(long cases) {
    return cases == 0 ? "none is" : Formats.number(cases) + (cases == 1 ? " is" : " are");
  }
}
