package dev.turnbook.quality.suites;

import com.fasterxml.jackson.annotation.JsonUnwrapped;

/** A case of a suite. Its name is unique there, and a file finds the case by it. */
public record TestCase(String id, String name, @JsonUnwrapped CaseDefinition definition) {}
