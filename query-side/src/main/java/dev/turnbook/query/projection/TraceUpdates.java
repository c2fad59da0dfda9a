package dev.turnbook.query.projection;

import dev.turnbook.query.model.ChatEditor;
import dev.turnbook.query.model.Head;
import dev.turnbook.query.model.LabelUse;
import dev.turnbook.query.model.Overview;
import dev.turnbook.query.model.Tally;
import dev.turnbook.query.model.TraceRow;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.payload.PayloadRef;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads each changed trace of one conversation once, however many events changed it. */
final class TraceUpdates {
  private final Map<String, List<ConversationEvent>> changes = new LinkedHashMap<>();
  private final List<LabelUse> savedLabels = new ArrayList<>();
  private final ChatEditor rows;
  private final TraceReads reads;
  private final String conversation;
  private final Overview before;
  private final Surveys surveys;
  private Tally tally;
  private @Nullable Instant earliestSaved;
  private boolean tookAway;

  TraceUpdates(ChatEditor rows, TraceReads reads, String conversation, @Nullable Head head) {

    this.rows = rows;
    this.reads = reads;
    this.conversation = conversation;
    this.before = head == null ? Overview.EMPTY : head.overview();
    this.tally = head == null ? Tally.ZERO : head.tally();
    this.surveys = new Surveys(rows, conversation, before, tally);
  }

  void note(String traceId, ConversationEvent change) {
    changes.computeIfAbsent(traceId, key -> new ArrayList<>()).add(change);
  }

  /** Takes the search index only while the chat's messages are those of its turns. */
  void save(@Nullable SearchUpdates search, ScoreUpdates scores) {
    changes.forEach((traceId, events) -> save(traceId, events, search, scores));
  }

  Tally tally() {
    return tally;
  }

  /** Comes from the tally where it can, and else from a survey of the turns. */
  Overview overview(boolean imported, boolean newMessages) {
    if (changes.isEmpty() && !newMessages) {
      return before;
    }
    boolean needsSurvey = imported || newMessages || tally.continuations() > 0 || tookAway;
    return surveys.update(tally, needsSurvey ? null : tallied(), imported, newMessages);
  }

  private Overview tallied() {
    savedLabels.addAll(before.labels());
    return new Overview(
        tally.parts(),
        tally.failedParts() > 0,
        false,
        0,
        earlier(before.firstTurnAt(), earliestSaved),
        LabelUse.distinct(savedLabels));
  }

  private void save(
      String traceId,
      List<ConversationEvent> events,
      @Nullable SearchUpdates search,
      ScoreUpdates scores) {
    PayloadRef first =
        events.get(0) instanceof ConversationEvent.TraceChange change ? change.spans() : null;
    ReadTrace ahead = first == null ? null : reads.takeAhead(first);
    if (ahead == null && before.turns() > 0 && extend(traceId, events, search)) {
      return;
    }
    Optional<TraceRow> old = ahead == null ? rows.trace(conversation, traceId) : Optional.empty();
    TraceEdits edits = new TraceEdits(old);
    events.forEach(edits::on);
    ReadTrace read = ahead != null && events.size() == 1 ? ahead : edits.read(traceId, reads);
    TraceRow now = edits.row(traceId, read);
    scores.replaceOfTrace(traceId, read.scores());
    if (search != null) {
      search.replaceTurns(traceId, old.map(TraceRow::turns).orElse(List.of()), read.turns());
    }
    if (old.isPresent()) {
      tally = tally.minus(Tally.of(old.get()));
      tookAway |= !onlyAdds(now, old.get());
      surveys.noteRemoved(old.get());
      reads.calls().follow(conversation, now, edits.spans(), read.turns());
      rows.removeTrace(conversation, traceId);
      Outlined.of(old.get()).forEach(turn -> rows.removeTurn(conversation, turn.key()));
    }
    if (!now.payloads().isEmpty()) {
      rows.addTrace(conversation, now);
      surveys.noteAdded(now);
      for (int i = 0; i < now.turns().size(); i++) {
        rows.addTurn(conversation, now.key(i), read.turns().get(i).stored());
      }
      tally = tally.plus(Tally.of(now));
    }
    if (!now.turns().isEmpty()) {
      earliestSaved = earlier(earliestSaved, now.turns().get(0).startedAt());
      savedLabels.addAll(LabelUse.of(now));
    }
  }

  /** Adds spans to the end of a long call, if that is all that the events do. */
  private boolean extend(
      String traceId, List<ConversationEvent> events, @Nullable SearchUpdates search) {
    GrowingCall.Change change = reads.calls().extend(conversation, traceId, events, rows, search);
    if (change != null) {
      tally = tally.minus(Tally.of(change.before())).plus(Tally.of(change.after()));
      surveys.noteGrown(change);
    }
    return change != null;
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
