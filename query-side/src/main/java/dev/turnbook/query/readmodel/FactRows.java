package dev.turnbook.query.readmodel;

import dev.turnbook.query.figures.facts.Fact;
import java.util.List;

/** A chat's facts, in one row for each time slot that has any. */
public interface FactRows {
  /** In {@link Fact#ORDER}. */
  List<Fact> facts(String conversation);

  List<Fact> factsInSlot(String conversation, long slot);

  static byte[] pack(List<Fact> facts) {
    return RowJson.pack(facts);
  }

  static List<Fact> unpack(byte[] row) {
    return List.of(RowJson.unpack(row, Fact[].class));
  }

  /** Changes them. */
  interface Editor extends FactRows {
    /** Replaces the slot's row. An empty list removes it. */
    void saveFacts(String conversation, long slot, List<Fact> facts);
  }
}
