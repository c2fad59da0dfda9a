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
  /** The most signals of one kind in one exchange. */
  static final int MAX_OF_KIND = 5;

  private static final List<Function<Surroundings, List<Signal>>> RULES =
      List.of(
          UserRepeats::find,
          UserCorrections::find,
          LowConfidence::find,
          ToolErrors::find,
          RepeatedCalls::find,
          Loops::find,
          UnsupportedValues::find,
          UnbackedClaims::find,
          HandOffs::find,
          MissingReplies::find,
          DeadAir::find,
          Interruptions::find);

  @Override
  public List<Signal> find(Surroundings at) {
    List<Signal> all = new ArrayList<>();
    for (Function<Surroundings, List<Signal>> rule : RULES) {
      List<Signal> found = rule.apply(at);
      all.addAll(found.size() > MAX_OF_KIND ? found.subList(0, MAX_OF_KIND) : found);
    }
    return all;
  }

  @Override
  public double attention(List<Signal> signals, FactSummary conversation) {
    return Attention.of(signals, conversation.turns(), conversation.actions());
  }
}
