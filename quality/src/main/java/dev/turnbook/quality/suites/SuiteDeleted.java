package dev.turnbook.quality.suites;

/** Published inside the transaction that deletes a suite. */
public record SuiteDeleted(Suite suite) {}
