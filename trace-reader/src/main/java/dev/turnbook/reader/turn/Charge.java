package dev.turnbook.reader.turn;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What one call of a model used, and so what it is billed by. Its JSON is a stored format.
 *
 * @param model absent where the sender named none
 * @param calls more than one where the sender gave only their sum, and none for usage that no call
 *     accounts for
 * @param usage with the cost that the sender gave, if it gave one
 * @param paid whether a cost that the sender gave, here or for the whole turn, covers this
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

  public boolean hasTokens() {
    return usage.inputTokens() > 0 || usage.outputTokens() > 0;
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
