package dev.turnbook.shared.identity;

/** The key behind a change. Events keep its name too, so that attribution outlives the key. */
public record Actor(String keyId, String name) {}
