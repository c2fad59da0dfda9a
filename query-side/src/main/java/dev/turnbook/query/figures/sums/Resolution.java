package dev.turnbook.query.figures.sums;

import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.TimeSlots;

/** The lengths of time for which sums are stored. Each is a multiple of the one before. */
@SuppressWarnings("EnumOrdinal") // The order is part of the row format.
public enum Resolution {
  QUARTER_HOUR(1),
  HOUR(TimeSlots.PER_HOUR),
  DAY(TimeSlots.PER_DAY);

  private final int slots;

  Resolution(int slots) {
    this.slots = slots;
  }

  /** The first slot of the hour or the UTC day that a slot lies in. */
  long start(long slot) {
    return Math.floorDiv(slot, slots) * slots;
  }

  /** The first such start that is not before a slot. */
  long startFrom(long slot) {
    return -start(-slot);
  }

  Resolution finer() {
    return values()[ordinal() - 1];
  }

  /** The number that the read model keeps a dimension's sums of this length under. */
  int shelfOf(Dimension dimension) {
    return dimension.ordinal() * values().length + ordinal();
  }
}
