package dev.turnbook.application.prices;

import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;

/** When a tariff holds. */
sealed interface Validity {
  Validity ALWAYS = new Since(Instant.MIN);

  boolean includes(Instant at);

  /** From the start of a UTC day. */
  record Since(Instant start) implements Validity {
    @Override
    public boolean includes(Instant at) {
      return !at.isBefore(start);
    }
  }

  /** Between two UTC times of every day, which may lie either side of midnight. */
  record Daily(LocalTime start, LocalTime end) implements Validity {
    @Override
    public boolean includes(Instant at) {
      LocalTime time = LocalTime.ofInstant(at, ZoneOffset.UTC);
      boolean started = !time.isBefore(start);
      return start.isAfter(end) ? started || time.isBefore(end) : started && time.isBefore(end);
    }
  }
}
