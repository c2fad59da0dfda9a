package dev.turnbook.reader.turn;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Assigns the usage that a span reports for all the calls below it. Charges always add up to the
 * usage that was counted, so no token is priced twice.
 */
final class Charges {
  private Charges() {}

  /**
   * The turns of one trace, with usage that only a span around them all reports. The last turn
   * takes that usage.
   */
  static List<Turn> share(List<Turn> turns, Usage added) {
    List<List<Charge>> charges =
        turns.stream().<List<Charge>>map(turn -> new ArrayList<>(turn.charges())).toList();
    share(charges, null, added);
    return Streams.zip(turns.stream(), charges.stream(), Turn::withCharges).toList();
  }

  /**
   * Changes the calls' charges, so that they include what the span around them adds.
   *
   * @param groups the charges, turn by turn
   * @param model the one that the span names
   */
  static void share(List<List<Charge>> groups, @Nullable String model, Usage added) {
    List<Charge> last = groups.get(groups.size() - 1);
    Usage tokens = added.withCost(null);
    if (!tokens.equals(Usage.NONE)) {
      last.add(takeCallsOf(tokens, groups, model));
    }
    if (added.cost() != null) {
      List<Charge> covered = groups.stream().flatMap(List::stream).toList();
      groups.forEach(group -> group.replaceAll(Charge::asPaid));
      last.add(Charge.of(modelOf(covered, model), 0, Usage.NONE.withCost(added.cost())));
    }
  }

  /** Removes the charges of the calls that used these tokens, and returns one for them all. */
  private static Charge takeCallsOf(
      Usage tokens, List<List<Charge>> groups, @Nullable String model) {
    List<Charge> calls = new ArrayList<>();
    if (tokens.hasTokens()) {
      for (List<Charge> group : groups) {
        group.stream().filter(Charge::reportsNothing).forEach(calls::add);
        group.removeIf(Charge::reportsNothing);
      }
    }
    if (!calls.isEmpty()) {
      return merge(calls, modelOf(calls, model), tokens);
    }

    List<Charge> last = groups.get(groups.size() - 1);
    String only = modelOf(last, model);
    Charge rest = Charge.of(null, tokens.hasTokens() ? 1 : 0, tokens);
    if (!last.isEmpty() && last.stream().allMatch(Charge::paid)) {
      return rest.asPaid();
    }
    boolean isOwnCall =
        last.isEmpty() || (!Charge.sum(last).hasTokens() && !Objects.equals(only, model));
    if (isOwnCall) {
      return tokens.hasTokens() ? rest.withModel(model) : rest;
    }
    // The calls have reported some kinds of token, and the span around them adds the other kinds.
    boolean changesPrice = tokens.hasTokens() || tokens.cache() > 0;
    if (!changesPrice || only == null || last.stream().anyMatch(Charge::paid)) {
      return rest;
    }
    Charge merged = merge(last, only, tokens);
    last.clear();
    return merged;
  }

  private static Charge merge(List<Charge> calls, @Nullable String model, Usage tokens) {
    Charge sum = Charge.of(model, 0, tokens);
    for (Charge call : calls) {
      sum = sum.plus(call, 1);
    }
    return calls.stream().anyMatch(Charge::paid) ? sum.asPaid() : sum;
  }

  /** The calls' one model, or the fallback if they name none. Null if they name several. */
  private static @Nullable String modelOf(List<Charge> calls, @Nullable String fallback) {
    List<String> models =
        calls.stream().map(Charge::model).filter(Objects::nonNull).distinct().limit(2).toList();
    return models.size() > 1 ? null : Iterables.getFirst(models, fallback);
  }
}
