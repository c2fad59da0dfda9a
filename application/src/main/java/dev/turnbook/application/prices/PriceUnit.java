package dev.turnbook.application.prices;

import java.math.BigDecimal;
import java.math.MathContext;

/** What a price is for. Each has the key that a price list gives it. */
public enum PriceUnit {
  INPUT("input_mtok", 1_000_000),
  CACHE_READ("cache_read_mtok", 1_000_000),
  CACHE_WRITE("cache_write_mtok", 1_000_000),
  OUTPUT("output_mtok", 1_000_000),
  REASONING("output_reasoning_mtok", 1_000_000),
  REQUESTS("requests_kcount", 1000),
  CHARACTERS("input_mchars", 1_000_000),
  AUDIO_SECONDS("audio_seconds", 1000),
  AUDIO_HOURS("audio_hours", 3_600_000),
  HEARD_HOURS("input_audio_hours", 3_600_000),
  SPOKEN_HOURS("output_audio_hours", 3_600_000);

  private final String key;
  private final int per;

  /** {@code per} is how many tokens, calls, characters or milliseconds the price buys. */
  PriceUnit(String key, int per) {
    this.key = key;
    this.per = per;
  }

  public String key() {
    return key;
  }

  BigDecimal priceOfOne(BigDecimal price) {
    return price.divide(BigDecimal.valueOf(per), MathContext.DECIMAL64);
  }
}
