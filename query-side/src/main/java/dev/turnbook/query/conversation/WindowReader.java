package dev.turnbook.query.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.turnbook.query.price.Prices;
import dev.turnbook.query.price.WorkspacePrices;
import dev.turnbook.query.projection.PointInTimeProjector;
import dev.turnbook.query.projection.matching.TurnMatch;
import dev.turnbook.query.readmodel.BackgroundList;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.ChatSignals;
import dev.turnbook.query.readmodel.DocumentRows;
import dev.turnbook.query.readmodel.HeaderRows;
import dev.turnbook.query.readmodel.KeyedTurn;
import dev.turnbook.query.readmodel.PlacedScores;
import dev.turnbook.query.readmodel.PostedComment;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.query.readmodel.TraceRows;
import dev.turnbook.query.readmodel.TurnKey;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Turns;
import dev.turnbook.shared.event.Transcript;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.ExactJson;
import dev.turnbook.shared.score.MessagePin;
import dev.turnbook.shared.score.Score;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/**
 * The one way to read a conversation: a window, whose cost does not grow with the conversation, or
 * the whole of it.
 */
@Component
public record WindowReader(
    ReadModel readModel, PointInTimeProjector past, StepValues values, WorkspacePrices prices) {

  /** At most {@code size} entries. */
  public Window read(String workspace, String id, WindowAnchor anchor, int size) {
    return current(workspace, id, (header, rows) -> window(header, rows, anchor, size, 0));
  }

  /** Every entry. Steps' values are still read only when they are asked for. */
  public Window all(String workspace, String id) {
    return current(
        workspace,
        id,
        (header, rows) -> window(header, rows, WindowAnchor.FIRST, sizeOf(header), 0));
  }

  /** Reads nothing but the conversation's header. */
  public long version(String workspace, String id) {
    return current(workspace, id, (header, rows) -> header.version());
  }

  /** This projects the conversation from the event log, so its cost grows with the history. */
  public Window ofVersion(
      String workspace, String id, long version, WindowAnchor anchor, int size) {
    return atVersion(
        workspace, id, version, (header, rows) -> window(header, rows, anchor, size, 0));
  }

  /** Pins an imported message as it is now, or as it was at a version. It must exist. */
  public MessagePin pin(String workspace, String id, int index, @Nullable Integer version) {
    BiFunction<ChatHeader, ChatRows, MessagePin> reader =
        (header, rows) -> {
          JsonNode messages = ExactJson.stored(rows.messages(id));
          if (!messages.has(index)) {
            throw Refusal.invalid(
                messages.isEmpty()
                    ? "messageIndex needs an imported message, and this conversation has none. Name a turn by its traceId"
                    : "messageIndex must be from 0 to %d, not %d"
                        .formatted(messages.size() - 1, index));
          }
          return MessagePin.of(messages, index, header.version());
        };
    return current(
            workspace,
            id,
            (header, rows) ->
                version == null || version == header.version()
                    ? Optional.of(reader.apply(header, rows))
                    : Optional.<MessagePin>empty())
        .orElseGet(() -> atVersion(workspace, id, requireNonNull(version), reader));
  }

  <T> T current(String workspace, String id, BiFunction<ChatHeader, ChatRows, T> reader) {
    return readModel
        .read(rows -> header(workspace, id, rows).map(header -> reader.apply(header, rows)))
        .orElseThrow(() -> Refusal.notFound("No conversation has the id " + Refusal.quote(id)));
  }

  <T> T atVersion(
      String workspace, String id, long version, BiFunction<ChatHeader, ChatRows, T> reader) {
    return past.of(workspace, id, stamp -> stamp.version() <= version)
        .flatMap(
            rows ->
                header(workspace, id, rows)
                    .filter(header -> header.version() == version)
                    .map(header -> reader.apply(header, rows)))
        .orElseThrow(
            () ->
                Refusal.notFound(
                    "No conversation had the id %s at version %d"
                        .formatted(Refusal.quote(id), version)));
  }

  /** Empty unless the workspace has a conversation of this id. An erased one is refused. */
  public Optional<ConversationView> whole(String workspace, String id, ChatRows rows) {
    return header(workspace, id, rows).map(header -> whole(header, rows));
  }

  ConversationView whole(ChatHeader header, ChatRows rows) {
    Window all = window(header, rows, WindowAnchor.FIRST, sizeOf(header), 0);
    String imported =
        header.transcript() == null ? null : new String(rows.messages(header.id()), UTF_8);
    return new ConversationView(
        all.summary(),
        all.instructions(),
        new ConversationView.Messages(imported, all.turns()),
        Detail.FULL.of(all.turns()),
        all.background(),
        all.scores(),
        all.comments(),
        all.entries().stream().flatMap(entry -> entry.signals().stream()).toList());
  }

  /** Every turn of a chat, which need not be a conversation. */
  public List<Window.Entry> turns(ChatHeader header, ChatRows rows) {
    WindowRows all = stretch(header, rows, WindowAnchor.FIRST, sizeOf(header));
    return entries(header, rows, all, 0, prices.of(header.workspace())).list.stream()
        .filter(entry -> entry.outline() != null)
        .toList();
  }

  private static Optional<ChatHeader> header(String workspace, String id, HeaderRows rows) {
    Optional<ChatHeader> found = rows.headerIn(workspace, id);
    if (found.filter(ChatHeader::erased).isPresent()) {
      throw new Refusal(Refusal.Reason.ERASED, "The conversation was erased");
    }
    return found.filter(header -> header.source() != null);
  }

  /** Built messages are numbered from {@code firstMessage}; imported ones have their places. */
  Window window(ChatHeader header, ChatRows rows, WindowAnchor anchor, int size, int firstMessage) {
    WindowRows stretch = stretch(header, rows, anchor, size);
    Prices inForce = prices.of(header.workspace());
    Entries entries = entries(header, rows, stretch, firstMessage, inForce);
    return new Window(
        ConversationSummary.of(header, rows, inForce),
        instructionsOf(header, rows),
        entries.otherScores,
        entries.posted.readComments(header.id(), rows).stream()
            .map(PostedComment::comment)
            .toList(),
        BackgroundList.read(rows, header.id()).stream()
            .map(work -> BackgroundView.of(work, inForce))
            .toList(),
        entries.list,
        stretch.earlier(),
        stretch.later(),
        layoutOf(header));
  }

  private static @Nullable String instructionsOf(ChatHeader header, DocumentRows rows) {
    return Optional.ofNullable(header.transcript())
        .map(Transcript::instructions)
        .flatMap(imported -> rows.instructions(header.id()))
        .orElse(null);
  }

  /** A built conversation's cursors are times, which hold. An imported one's count its entries. */
  private static String layoutOf(ChatHeader header) {
    Transcript transcript = header.transcript();
    return transcript == null || header.transcriptExpired()
        ? "turns"
        : "%.8s_%d_%d"
            .formatted(
                transcript.messages().hash(),
                header.turnSummary().turns(),
                header.turnSummary().entries());
  }

  private static int sizeOf(ChatHeader header) {
    return (int) Math.max(header.turnSummary().turns(), header.turnSummary().entries()) + 1;
  }

  private record Entries(List<Window.Entry> list, List<Score> otherScores, ChatScores posted) {}

  private Entries entries(
      ChatHeader header, ChatRows rows, WindowRows stretch, int firstMessage, Prices inForce) {
    boolean isWhole = stretch.earlier() == null && stretch.later() == null;
    List<WindowRows.Item> withTurn =
        stretch.items().stream().filter(item -> !item.fragments().isEmpty()).toList();
    List<List<KeyedTurn>> fragments = withTurn.stream().map(WindowRows.Item::fragments).toList();
    List<Turn> turns = withTurn.stream().map(WindowRows.Item::joined).toList();
    Map<String, TraceRow> traces = traces(header, rows, fragments, isWhole);
    ChatScores posted = ChatScores.of(header, rows);
    PlacedScores scores = new PlacedScores(posted.all(), turns, fragments, traces, isWhole);
    StepValues.Restorer restorer = values.of(header, traces);
    WindowSignals signals = new WindowSignals(ChatSignals.of(header, rows));
    List<Window.Entry> entries = new ArrayList<>();
    int index = 0;
    int nextMessage = firstMessage;
    for (WindowRows.Item item : stretch.items()) {
      List<SignalView> ownSignals = signals.of(item, nextMessage);
      TurnView outline = null;
      if (!item.fragments().isEmpty()) {
        Turn turn = turns.get(index);
        TurnMatch match = item.match();
        if (match == null) {
          int from = nextMessage;
          nextMessage += Turns.messages(turn).size();
          match = new TurnMatch(IntStream.range(from, nextMessage).boxed().toList(), false);
        }
        outline = TurnView.outlineOf(turn, match, scores.ofTurn(index), inForce);
        index++;
      }
      entries.add(new Window.Entry(item, outline, ownSignals, restorer, inForce));
    }
    return new Entries(entries, scores.ofConversation(), posted);
  }

  private static Map<String, TraceRow> traces(
      ChatHeader header, TraceRows rows, List<List<KeyedTurn>> fragments, boolean all) {
    Stream<TraceRow> found =
        all
            ? rows.traces(header.id()).stream()
            : fragments.stream()
                .flatMap(List::stream)
                .map(fragment -> fragment.key().traceId())
                .distinct()
                .map(traceId -> rows.trace(header.id(), traceId).orElseThrow());
    return found.collect(Collectors.toMap(TraceRow::traceId, trace -> trace));
  }

  private static WindowRows stretch(
      ChatHeader header, ChatRows rows, WindowAnchor asked, int size) {
    WindowAnchor anchor =
        asked instanceof WindowAnchor.AtTrace trace
            ? new WindowAnchor.AtTurn(
                keyOf(header, rows, trace).orElseThrow(() -> lacking(trace)), false)
            : asked;
    if (!header.showsTranscript()) {
      return BuiltWindowRows.read(
          header,
          rows,
          (WindowAnchor.AtTurn)
              (anchor instanceof WindowAnchor.AtTurn ? anchor : WindowAnchor.LATEST),
          size);
    }
    return ImportedWindowRows.read(
        header,
        rows,
        anchor instanceof WindowAnchor.AtEntry entry
            ? entry
            : ImportedWindowRows.find(header, rows, (WindowAnchor.AtTurn) anchor),
        size);
  }

  private static Refusal lacking(WindowAnchor.AtTrace anchor) {
    return Refusal.notFound(
        "No turn of this conversation has the trace " + Refusal.quote(anchor.traceId()));
  }

  /** Empty unless the trace has a turn. */
  static Optional<TurnKey> keyOf(ChatHeader header, ChatRows rows, WindowAnchor.AtTrace anchor) {
    return rows.trace(header.id(), anchor.traceId())
        .filter(trace -> !trace.turns().isEmpty())
        .map(trace -> keyIn(trace, header, rows, anchor));
  }

  /** The turn at the anchor's position, unless another has the step. */
  private static TurnKey keyIn(
      TraceRow trace, ChatHeader header, ChatRows rows, WindowAnchor.AtTrace anchor) {
    for (int i = 1; anchor.spanId() != null && i < trace.turns().size(); i++) {
      if (rows.turnsFrom(header.id(), trace.key(i), 1).get(0).turn().steps().stream()
          .anyMatch(step -> Objects.equals(anchor.spanId(), step.spanId()))) {
        return trace.key(i);
      }
    }
    return trace.key(Math.min(anchor.position(), trace.turns().size() - 1));
  }
}
