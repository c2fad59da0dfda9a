package dev.turnbook.query.conversation;

import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.price.Prices;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.FactRows;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The order of the list: the greatest value first, and the newest start among equals. */
public enum ConversationSort {
  START,
  COST,
  DURATION,
  TURNS,
  ATTENTION;

  public static ConversationSort parse(RawParameters raw) {
    return raw.choice("sort", values()).orElse(START);
  }

  /** Its name in the API. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Null for a conversation without such a value. */
  @Nullable BigDecimal valueOf(ChatHeader header, FactRows rows, Prices prices) {
    return switch (this) {
      case START -> BigDecimal.valueOf(header.position().startedAtMicros());
      case COST -> ChatUsage.of(header, rows, prices).usage().cost();
      case DURATION -> ChatDuration.millis(header, rows).map(BigDecimal::valueOf).orElse(null);
      case TURNS -> BigDecimal.valueOf(header.figures().turns());
      case ATTENTION -> BigDecimal.valueOf(header.signals().attention());
    };
  }
}
