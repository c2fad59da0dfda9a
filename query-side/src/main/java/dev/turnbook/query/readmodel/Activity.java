package dev.turnbook.query.readmodel;

import java.time.Instant;

/** The last event that changed what was said or done in a chat. Scores and comments are none. */
public record Activity(long version, Instant at) {}
