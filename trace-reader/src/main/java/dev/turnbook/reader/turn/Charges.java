package dev.turnbook.reader.turn;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Divides a turn's usage among its calls. The charges always add up to the turn's usage. */
public final class Charges {
  private Charges() {}

  public static List<Charge> of(BackgroundWork work) {
    return work.usage().equals(Usage.NONE)
        ? List.of()
        : List.of(Charge.of(work.model(), 1, work.usage()));
  }

  public static List<Charge> of(Turn turn) {
    List<Charge> charges = new ArrayList<>();
    List<Step> silent = new ArrayList<>();
    Usage rest = turn.usage();
    for (Step step : turn.steps()) {
      if (step.usage() != null) {
        charges.add(Charge.of(step.model(), 1, step.usage()));
        rest = rest.minus(step.usage());
      } else if (step.kind() == Step.Kind.LLM && step.error() == null) {
        silent.add(step);
      }
    }
    if (rest.isBelowZero()) {
      // Some steps repeat the usage of others, so only the turn's own can be trusted.
      return List.of(together(modelCalls(turn), turn.usage()));
    }
    if (rest.equals(Usage.NONE)) {
      silent.forEach(step -> charges.add(Charge.of(step.model(), 1, Usage.NONE)));
    } else {
      charges.add(
          silent.isEmpty()
              ? Charge.of(onlyModel(modelCalls(turn)), 0, rest)
              : together(silent, rest));
    }
    if (rest.cost() != null) {
      charges.replaceAll(charge -> charge.paidWith(charge.usage().cost()));
    }
    return charges;
  }

  /** Some senders report tokens on the root alone, which can be priced where there is one model. */
  private static Charge together(List<Step> calls, Usage usage) {
    return Charge.of(onlyModel(calls), calls.size(), usage);
  }

  private static List<Step> modelCalls(Turn turn) {
    return turn.steps().stream().filter(step -> step.kind() == Step.Kind.LLM).toList();
  }

  private static @Nullable String onlyModel(List<Step> calls) {
    List<@Nullable String> models = calls.stream().map(Step::model).distinct().toList();
    return models.size() == 1 ? models.get(0) : null;
  }
}
