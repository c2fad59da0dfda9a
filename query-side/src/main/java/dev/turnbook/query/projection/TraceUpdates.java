package dev.turnbook.query.projection;

import dev.turnbook.query.conversation.search.Passage;
import dev.turnbook.query.readmodel.BackgroundList;
import dev.turnbook.query.readmodel.ChatEditor;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.KeyedTurn;
import dev.turnbook.query.readmodel.LabelUse;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.query.readmodel.TraceSums;
import dev.turnbook.query.readmodel.TurnOutline;
import dev.turnbook.query.readmodel.TurnRows;
import dev.turnbook.query.readmodel.TurnSummary;
import dev.turnbook.query.signals.TurnClues;
import dev.turnbook.reader.turn.BackgroundWork;
import dev.turnbook.reader.turn.TraceContents;
import dev.turnbook.reader.turn.TraceContentsCache;
import dev.turnbook.reader.turn.TraceContext;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.payload.PayloadSource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads each changed trace of one conversation once, however many events changed it. */
final class TraceUpdates {
  private final Map<String, List<ConversationEvent>> changes = new LinkedHashMap<>();
  private final List<LabelUse> savedLabels = new ArrayList<>();
  private final Map<String, Optional<BackgroundWork>> background = new HashMap<>();
  private final List<ChangedTrace> changed = new ArrayList<>();
  private final ChatEditor rows;
  private final TraceContentsCache traceCache;
  private final PayloadSource content;
  private final String conversation;
  private final TurnSummary before;

  private final boolean isNewChat;
  private TraceSums sums;
  private @Nullable Instant earliestSaved;
  private boolean tookAway;

  TraceUpdates(
      ChatEditor rows,
      TraceContentsCache traceCache,
      PayloadSource content,
      String conversation,
      @Nullable ChatHeader header) {

    this.rows = rows;
    this.traceCache = traceCache;
    this.content = content;
    this.conversation = conversation;
    this.before = header == null ? TurnSummary.EMPTY : header.turnSummary();
    this.sums = header == null ? TraceSums.ZERO : header.sums();
    this.isNewChat = header == null;
  }

  void note(String traceId, ConversationEvent change) {
    changes.computeIfAbsent(traceId, key -> new ArrayList<>()).add(change);
  }

  /**
   * Turns stay in the search index after an import, although search then reads only their tools.
   * Removing their words securely would cost the import several times all its other work.
   */
  void save(SearchUpdates search, ScoreUpdates scores) {
    changes.forEach((traceId, events) -> save(traceId, events, search, scores));
    if (!background.isEmpty()) {
      BackgroundList.update(rows, conversation, background);
    }
  }

  /** Follows {@link #save}, once {@link ChatTurns} has been read. */
  void saveTurns() {
    for (ChangedTrace trace : changed) {
      if (trace.old() != null) {
        trace.old().keys().forEach(key -> rows.removeTurn(conversation, key));
      }
      trace.turns().forEach(turn -> rows.addTurn(conversation, turn.key(), TurnRows.stored(turn)));
    }
  }

  List<ChangedTrace> changed() {
    return changed;
  }

  TraceSums sums() {
    return sums;
  }

  /** The summary follows from the sums where it can, and else needs a {@link TurnAlignment}. */
  TurnSummary turnSummary(boolean imported, boolean newMessages) {
    if (changes.isEmpty() && !newMessages) {
      return before;
    }
    boolean needsAlignment = imported || newMessages || sums.continuations() > 0 || tookAway;
    return needsAlignment ? TurnAlignment.run(rows, conversation, imported, before) : fromSums();
  }

  private TurnSummary fromSums() {
    savedLabels.addAll(before.labels());
    return new TurnSummary(
        sums.fragments(),
        sums.failedFragments() > 0,
        false,
        0,
        earlier(before.firstTurnAt(), earliestSaved),
        LabelUse.distinct(savedLabels));
  }

  private void save(
      String traceId, List<ConversationEvent> events, SearchUpdates search, ScoreUpdates scores) {
    Optional<TraceRow> old = isNewChat ? Optional.empty() : rows.trace(conversation, traceId);
    TraceEdits edits = new TraceEdits(traceId, old);
    events.forEach(edits::on);
    TraceContents contents = edits.read(traceCache, content);
    List<Turn> turns = edits.turns(contents);
    List<TurnOutline> outlines = new ArrayList<>();
    Map<Long, Passage> passages = new LinkedHashMap<>();
    for (Turn turn : turns) {
      Passage passage = Passage.of(turn);
      TurnOutline outline = TurnOutline.of(turn, passage);
      outlines.add(outline);
      passages.put(outline.passage(), passage);
    }
    TraceRow now = edits.row(contents, outlines);
    if (contents.background() != null || old.filter(row -> row.turns().isEmpty()).isPresent()) {
      background.put(traceId, Optional.ofNullable(contents.background()));
    }
    scores.replaceOfTrace(traceId, contents.scores());
    search.replaceTurns(traceId, old.map(TraceRow::turns).orElse(List.of()), passages);
    changed.add(
        new ChangedTrace(
            old.orElse(null), now, keyed(now, turns, contents.context()), contents.background()));
    old.ifPresent(row -> remove(row, now));
    if (!now.payloads().isEmpty()) {
      rows.addTrace(conversation, now);

      sums = sums.plus(TraceSums.of(now));
    }
    if (!now.turns().isEmpty()) {
      earliestSaved = earlier(earliestSaved, now.turns().get(0).startedAt());
      savedLabels.addAll(LabelUse.of(now));
    }
  }

  private static List<KeyedTurn> keyed(TraceRow trace, List<Turn> turns, TraceContext context) {
    List<KeyedTurn> keyed = new ArrayList<>();
    for (Turn turn : turns) {
      keyed.add(
          new KeyedTurn(
              trace.key(keyed.size()),
              TurnRows.withoutValues(turn),
              trace.expired() ? TurnClues.LOST : TurnClues.of(turn, context)));
    }
    return keyed;
  }

  private void remove(TraceRow old, TraceRow replacement) {
    sums = sums.minus(TraceSums.of(old));
    tookAway |= !onlyAdds(replacement, old);
    rows.removeTrace(conversation, old.traceId());
  }

  /** Whether a trace starts no later than it did, and has all the labels that it had. */
  private static boolean onlyAdds(TraceRow now, TraceRow old) {
    return old.turns().isEmpty()
        || (!now.turns().isEmpty()
            && !now.turns().get(0).startedAt().isAfter(old.turns().get(0).startedAt())
            && now.labels().entrySet().containsAll(old.labels().entrySet()));
  }

  private static @Nullable Instant earlier(@Nullable Instant one, @Nullable Instant other) {
    return one == null || (other != null && other.isBefore(one)) ? other : one;
  }
}
