package dev.turnbook.quality.suites;

/** Published before the transaction that deletes a suite, for work that would hold it too long. */
public record SuiteDeleting(Suite suite) {}
