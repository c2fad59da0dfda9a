package dev.turnbook.query.readmodel;

/** The rows of one chat: all that showing it needs, from the read model or projected in memory. */
public interface ChatRows extends HeaderRows, TraceRows, TurnRows, DocumentRows, FactRows {}
