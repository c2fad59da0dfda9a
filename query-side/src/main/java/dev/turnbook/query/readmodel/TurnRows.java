package dev.turnbook.query.readmodel;

import dev.turnbook.query.signals.TurnClues;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.TurnLink;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;

/** A chat's turn fragments, which lack their steps' values; see {@link #withoutValues}. */
public interface TurnRows {

  /** The turns of every trace, in the order of their keys. */
  default List<Turn> turns(String conversation) {
    return turnsFrom(conversation, TurnKey.FIRST, Integer.MAX_VALUE).stream()
        .map(KeyedTurn::turn)
        .toList();
  }

  /** The keys of all the turns, in order. It reads no turn. */
  List<TurnKey> turnKeys(String conversation);

  /** The turns with this key and later ones, in order. */
  List<KeyedTurn> turnsFrom(String conversation, TurnKey key, int limit);

  /** The turns with earlier keys, latest first. */
  List<KeyedTurn> turnsBefore(String conversation, TurnKey key, int limit);

  /**
   * A turn without its steps' inputs and outputs, which payloads hold already: JSON {@code true}
   * stands for each that is not null. A fragment that may join others keeps what joining reads: its
   * tools' arguments, and the failed results of tool calls without a span.
   */
  static Turn withoutValues(Turn turn) {
    boolean joins = !turn.link().equals(TurnLink.NONE);
    List<Step> steps = new ArrayList<>(turn.steps().size());
    for (Step step : turn.steps()) {
      steps.add(
          step.withValues(
              joins && step.kind() == Step.Kind.TOOL ? step.input() : placeholder(step.input()),
              joins && step.spanId() == null && step.error() != null
                  ? step.output()
                  : placeholder(step.output())));
    }
    return turn.withSteps(steps);
  }

  /** What is stored of a fragment. */
  record Row(Turn turn, TurnClues clues) {}

  /** Takes a turn {@link #withoutValues}, and leaves out the id of its trace, which its key has. */
  static byte[] stored(KeyedTurn fragment) {
    Turn turn = fragment.turn();
    boolean isInKey = turn.traceIds().equals(List.of(fragment.key().traceId()));
    return RowJson.pack(new Row(isInKey ? turn.withTraceIds(List.of()) : turn, fragment.clues()));
  }

  private static JsonNode placeholder(JsonNode value) {
    return value.isNull() ? value : BooleanNode.TRUE;
  }

  /** Reads what {@link #stored} wrote. */
  static KeyedTurn read(TurnKey key, byte[] stored) {
    Row row = RowJson.unpack(stored, Row.class);
    boolean isInKey = row.turn.traceIds().isEmpty();
    return new KeyedTurn(
        key, isInKey ? row.turn.withTraceIds(List.of(key.traceId())) : row.turn, row.clues);
  }

  /** Changes turn fragments. */
  interface Editor extends TurnRows {

    /**
     * Saves a turn, as {@link #stored} gives it, under a key that the conversation does not have.
     */
    void addTurn(String conversation, TurnKey key, byte[] stored);

    void removeTurn(String conversation, TurnKey key);
  }
}
