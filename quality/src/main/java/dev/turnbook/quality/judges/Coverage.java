package dev.turnbook.quality.judges;

/** How many of a judge's conversations are in each state. */
public record Coverage(long judged, long waiting, long sampledOut, long overBudget, long failed) {}
