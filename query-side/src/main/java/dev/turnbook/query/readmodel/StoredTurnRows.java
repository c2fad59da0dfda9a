package dev.turnbook.query.readmodel;

import java.util.List;

/** Turn fragments as bytes, so that two generations can be compared without parsing them. */
public interface StoredTurnRows extends TurnRows {

  /** The fragments of {@link #turns}, as they are stored. */
  List<byte[]> storedTurns(String conversation);
}
