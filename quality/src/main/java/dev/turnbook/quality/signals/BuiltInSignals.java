package dev.turnbook.quality.signals;

import dev.turnbook.query.figures.facts.FactSummary;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalRules;
import dev.turnbook.query.signals.Surroundings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Every rule, in the order in which an exchange shows its signals. */
@Component
public final class BuiltInSignals implements SignalRules {
  private static final List<Function<Surroundings, List<Signal>>> RULES =
      List.of(ToolErrors::find, RepeatedCalls::find, UnsupportedValues::find);

  @Override
  public List<Signal> find(Surroundings at) {
    List<Signal> found = new ArrayList<>();
    RULES.forEach(rule -> found.addAll(rule.apply(at)));
    return found;
  }

  @Override
  public double attention(List<Signal> signals, FactSummary conversation) {
    return 1 - Math.exp(-0.3 * signals.size());
  }
}
