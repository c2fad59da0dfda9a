package dev.turnbook.query.conversation;

import dev.turnbook.query.price.PricedUsage;
import dev.turnbook.query.price.Prices;
import dev.turnbook.reader.turn.BackgroundWork;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** {@link BackgroundWork} as the API shows it. */
public record BackgroundView(
    String traceId,
    String name,
    Instant startedAt,
    Instant endedAt,
    @Nullable String model,
    PricedUsage usage,
    @Nullable String error) {

  static BackgroundView of(BackgroundWork work, Prices prices) {
    return new BackgroundView(
        work.traceId(),
        work.name(),
        work.startedAt(),
        work.endedAt(),
        work.model(),
        PricedUsage.of(work.charges(), prices, work.startedAt()),
        work.error());
  }
}
