package dev.turnbook.query.readmodel;

import java.time.Instant;

/** A test, with how many chats it has and when the first of them was marked. */
public record TestRow(String id, long chats, Instant markedAt) {}
