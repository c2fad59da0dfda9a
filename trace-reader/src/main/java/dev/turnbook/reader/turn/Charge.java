package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one call of a model used, and so what it is billed by. Its JSON is a stored format.
 *
 * @param model absent where the sender named none
 * @param calls more than one where the sender gave only their sum, and none for usage that no call
 *     accounts for
 * @param usage with the cost that the sender gave, if it gave one
 * @param paid whether a cost that the sender gave, here or for a whole turn or voice call, covers
 *     this
 * @param speechMillis the audio that a speech model heard or spoke
 * @param characters the text that a speech model spoke
 */
public record Charge(
    @Nullable String model,
    long calls,
    Usage usage,
    boolean paid,
    long speechMillis,
    long characters) {

  static Charge of(@Nullable String model, long calls, Usage usage) {
    return new Charge(model, calls, usage, usage.cost() != null, 0, 0);
  }

  /** What a step reports of itself. Its turn lacks this charge if other spans report for it. */
  public static Charge of(Step step) {
    Usage usage = requireNonNullElse(step.usage(), Usage.NONE);
    Speech speech = requireNonNullElse(step.speech(), new Speech(0, 0));
    return new Charge(
        step.model(), 1, usage, usage.cost() != null, speech.audioMs(), speech.characters());
  }

  static Usage sum(List<Charge> charges) {
    Usage sum = Usage.NONE;
    for (Charge charge : charges) {
      sum = sum.plus(charge.usage);
    }
    return sum;
  }

  /** Whether the call reported nothing that it used. */
  boolean reportsNothing() {
    return !usage.hasTokens() && speechMillis == 0 && characters == 0 && calls > 0;
  }

  Charge asPaid() {
    return paidWith(usage.cost());
  }

  Charge withModel(@Nullable String other) {
    return new Charge(other, calls, usage, paid, speechMillis, characters);
  }

  /** The size that decides a long-context tier. */
  public long inputTokensPerCall() {
    return -Math.floorDiv(-usage.inputTokens(), Math.max(1, calls));
  }

  /** The same, with a cost that settles it. */
  public Charge paidWith(@Nullable BigDecimal cost) {
    return new Charge(model, calls, usage.withCost(cost), true, speechMillis, characters);
  }

  /** Adds a charge of the same model {@code times} times; a negative number takes it away. */
  public Charge plus(Charge other, int times) {
    return new Charge(
        model,
        calls + times * other.calls,
        usage.plus(other.usage.times(times)),
        paid,
        speechMillis + times * other.speechMillis,
        characters + times * other.characters);
  }
}
