package dev.turnbook.query.readmodel;

import dev.turnbook.query.signals.TurnClues;
import dev.turnbook.reader.turn.Turn;

/** The fragment of a turn that one trace holds, with its place. */
public record KeyedTurn(TurnKey key, Turn turn, TurnClues clues) {}
