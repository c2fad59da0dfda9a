package dev.turnbook.shared.identity;

/**
 * The API key that caused a change. Events keep its name too, so that attribution outlives the key.
 */
public record Actor(String keyId, String name) {}
