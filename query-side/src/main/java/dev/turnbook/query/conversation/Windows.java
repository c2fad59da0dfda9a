package dev.turnbook.query.conversation;

import dev.turnbook.query.model.ChatRows;
import dev.turnbook.query.model.ChatScores;
import dev.turnbook.query.model.Head;
import dev.turnbook.query.model.KeyedTurn;
import dev.turnbook.query.model.ReadModel;
import dev.turnbook.query.model.TraceRow;
import dev.turnbook.query.model.TurnKey;
import dev.turnbook.query.projection.Past;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.failure.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.springframework.stereotype.Component;

/** Reads a stretch of a conversation, at a cost that its length plays no part in. */
@Component
public class Windows {
  private final ReadModel readModel;
  private final Past past;

  Windows(ReadModel readModel, Past past) {
    this.readModel = readModel;
    this.past = past;
  }

  /** At most {@code size} entries. */
  public Window read(String workspace, String id, Anchor anchor, int size) {
    return readModel
        .read(
            rows ->
                ConversationView.head(workspace, id, rows)
                    .map(head -> window(head, rows, anchor, size)))
        .orElseThrow(() -> Refusal.notFound("No conversation has the id " + Refusal.quote(id)));
  }

  /** Reads nothing but the conversation's head. */
  public long version(String workspace, String id) {
    return readModel
        .read(rows -> ConversationView.head(workspace, id, rows))
        .orElseThrow(() -> Refusal.notFound("No conversation has the id " + Refusal.quote(id)))
        .version();
  }

  /** This projects the conversation from the log, so it costs as much as that is long. */
  public Window ofVersion(String workspace, String id, long version, Anchor anchor, int size) {
    return past.of(workspace, id, stamp -> stamp.version() <= version)
        .flatMap(
            rows ->
                ConversationView.head(workspace, id, rows)
                    .filter(head -> head.version() == version)
                    .map(head -> window(head, rows, anchor, size)))
        .orElseThrow(
            () ->
                Refusal.notFound(
                    "No conversation had the id %s at version %d"
                        .formatted(Refusal.quote(id), version)));
  }

  private static Window window(Head head, ChatRows rows, Anchor anchor, int size) {
    Stretch stretch = stretch(head, rows, anchor, size);
    List<List<KeyedTurn>> parts =
        stretch.items().stream().map(Stretch.Item::parts).filter(each -> !each.isEmpty()).toList();
    List<Turn> turns = parts.stream().map(Stretch::join).toList();
    PlacedScores scores =
        PlacedScores.inWindow(
            ChatScores.of(head, rows).all(),
            turns,
            parts,
            traceId -> rows.trace(head.id(), traceId).orElseThrow().turns().size(),
            stretch.earlier() == null && stretch.later() == null);
    List<Window.Entry> entries = new ArrayList<>();
    int turn = 0;
    for (Stretch.Item item : stretch.items()) {
      TurnView view = null;
      if (!item.parts().isEmpty()) {
        view = TurnView.of(turns.get(turn), item.match(), scores.ofTurn(turn));
        turn++;
      }
      entries.add(new Window.Entry(item.cursor(), item.messages(), view));
    }
    return new Window(
        ConversationSummary.of(head, rows),
        scores.ofConversation(),
        entries,
        stretch.earlier(),
        stretch.later());
  }

  private static Stretch stretch(Head head, ChatRows rows, Anchor asked, int size) {
    Anchor anchor =
        asked instanceof Anchor.AtTrace trace
            ? new Anchor.AtTurn(keyOf(head, rows, trace), false)
            : asked;
    if (head.transcript() == null || head.transcriptExpired()) {
      return TurnStretches.read(
          head,
          rows,
          (Anchor.AtTurn) (anchor instanceof Anchor.AtTurn ? anchor : Anchor.LATEST),
          size);
    }
    return LayoutStretches.read(
        head,
        rows,
        anchor instanceof Anchor.AtEntry entry
            ? entry
            : LayoutStretches.find(head, rows, (Anchor.AtTurn) anchor),
        size);
  }

  /** The trace's first turn, unless another has the step. */
  private static TurnKey keyOf(Head head, ChatRows rows, Anchor.AtTrace anchor) {
    TraceRow trace =
        rows.trace(head.id(), anchor.traceId())
            .filter(found -> !found.turns().isEmpty())
            .orElseThrow(
                () ->
                    Refusal.notFound(
                        "No turn of this conversation has the trace "
                            + Refusal.quote(anchor.traceId())));
    for (int i = 1; anchor.spanId() != null && i < trace.turns().size(); i++) {
      if (rows.turnsFrom(head.id(), trace.key(i), 1).get(0).turn().steps().stream()
          .anyMatch(step -> Objects.equals(anchor.spanId(), step.spanId()))) {
        return trace.key(i);
      }
    }
    return trace.key(0);
  }
}
