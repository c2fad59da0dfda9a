package dev.turnbook.quality.trials;

import dev.turnbook.quality.judges.JudgeVersion;
import dev.turnbook.quality.models.ModelReply;
import dev.turnbook.query.price.Prices;
import dev.turnbook.reader.turn.Charge;
import dev.turnbook.reader.turn.Usage;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Tokens, and their price.
 *
 * @param cost in US dollars; absent where the workspace's prices do not know the model
 */
public record Spending(long tokens, @Nullable BigDecimal cost) {

  static Spending of(
      Prices prices, JudgeVersion version, long calls, ModelReply.Tokens tokens, Instant at) {
    Usage usage = new Usage(tokens.input(), tokens.output(), 0, 0, 0, null);
    Charge charge = new Charge(version.definition().model(), calls, usage, false, 0, 0);
    return new Spending(tokens.total(), prices.cost(charge, at).orElse(null));
  }
}
