package dev.turnbook.query.figures.compare;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Says a verdict in a sentence or two. */
record VerdictWords(Measure measure, Comparison.Group a, Comparison.Group b) {

  String of(Verdict verdict, SamplePair samples, @Nullable Interval interval) {
    if (verdict == Verdict.UNPRICED) {
      return "Cannot tell, because " + unpricedCalls() + ".";
    }
    if (verdict == Verdict.MISSING) {
      boolean aHasValue = Double.isFinite(samples.a.mean());
      return aHasValue || Double.isFinite(samples.b.mean())
          ? "Nothing to compare: %s has no value.".formatted(nameOf(aHasValue ? b : a))
          : "Nothing to compare: neither group has a value.";
    }
    if (interval == null) {
      return "Too few conversations to tell: %d and %d, where each group needs %d."
          .formatted(
              samples.a.conversations(), samples.b.conversations(), SamplePair.MIN_CONVERSATIONS);
    }
    Scale scale = measure.scale();
    String low = scale.formatGap(interval.low());
    String high = scale.formatGap(interval.high());
    return switch (verdict) {
      case LOWER -> differing("Lower", high, low);
      case HIGHER -> differing("Higher", low, high);
      case SIMILAR -> "About the same in both.";
      default ->
          "Too few conversations to tell: %s could be %s lower or %s higher."
              .formatted(nameOf(b), low, high);
    };
  }

  private String differing(String direction, String least, String most) {
    String sentence =
        "%s in %s than in %s, by %s."
            .formatted(
                direction, nameOf(b), nameOf(a), least.equals(most) ? most : least + " to " + most);
    return measure.equals(Measure.COST) && a.unpricedCalls() + b.unpricedCalls() > 0
        ? sentence + " The gap may be wider, because " + unpricedCalls() + "."
        : sentence;
  }

  private String unpricedCalls() {
    long calls = a.unpricedCalls() + b.unpricedCalls();
    return calls == 1
        ? "1 call has no price"
        : String.format(Locale.ENGLISH, "%,d calls have no price", calls);
  }

  private static String nameOf(Comparison.Group group) {
    return requireNonNullElse(group.key(), "the group without a value");
  }
}
