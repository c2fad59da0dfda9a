package dev.turnbook.query.figures.sums;

import dev.turnbook.query.figures.facts.Series;

/** The sums of one series in the slot, the hour or the day that begins at {@code slot}. */
public record Cell(Series series, long slot, Sums sums) {}
