package dev.turnbook.query.readmodel;

import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.TurnLink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;

/** What can be read of one chat. Its turns lack their steps' values; see {@link #stored}. */
public interface ChatRows {
  Optional<ChatHeader> head(String conversation);

  /** Empty for a chat of another workspace. */
  default Optional<ChatHeader> headIn(String workspace, String conversation) {
    return head(conversation).filter(head -> head.workspace().equals(workspace));
  }

  Optional<TraceRow> trace(String conversation, String traceId);

  /** In no particular order. */
  List<TraceRow> traces(String conversation);

  /** The turns of every trace, in the order of their keys. */
  List<Turn> turns(String conversation);

  /** The turns with this key and later ones, in order. */
  List<KeyedTurn> turnsFrom(String conversation, TurnKey key, int limit);

  /** The turns with earlier keys, latest first. */
  List<KeyedTurn> turnsBefore(String conversation, TurnKey key, int limit);

  /** A document's pages from one number up to another, as far as it has them. */
  List<byte[]> pages(String conversation, ChatDocument kind, int from, int to);

  default Optional<byte[]> document(String conversation, ChatDocument kind) {
    List<byte[]> pages = pages(conversation, kind, 0, Integer.MAX_VALUE);
    return pages.isEmpty() ? Optional.empty() : Optional.of(ChatDocument.join(pages));
  }

  /** The imported messages as a JSON array, which is empty once they have expired. */
  default byte[] messages(String conversation) {
    return document(conversation, ChatDocument.MESSAGES).orElseGet(ChatDocument.MESSAGES::empty);
  }

  /** Some bytes of what {@link ChatEditor#saveDocument} saved. */
  default byte[] slice(String conversation, ChatDocument kind, int from, int to) {
    int first = from / ChatDocument.PAGE_BYTES;
    int skipped = first * ChatDocument.PAGE_BYTES;
    return Arrays.copyOfRange(
        ChatDocument.join(pages(conversation, kind, first, (to - 1) / ChatDocument.PAGE_BYTES + 1)),
        from - skipped,
        to - skipped);
  }

  /**
   * A turn without its steps' inputs and outputs, which payloads hold already: JSON {@code true}
   * stands for each that is not null. A part that may join others keeps what joining reads: its
   * tools' arguments, and the failed results of calls without a span.
   */
  static byte[] stored(Turn turn) {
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
    return RowJson.pack(turn.withSteps(steps));
  }

  private static JsonNode placeholder(JsonNode value) {
    return value.isNull() ? value : BooleanNode.TRUE;
  }

  /** Reads a turn as it is stored. */
  static Turn turn(byte[] stored) {
    return RowJson.unpack(stored, Turn.class);
  }
}
