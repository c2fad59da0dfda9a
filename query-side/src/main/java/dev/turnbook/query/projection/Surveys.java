package dev.turnbook.query.projection;

import dev.turnbook.query.matching.PagedOutline;
import dev.turnbook.query.matching.TranscriptOutline;
import dev.turnbook.query.model.ChatEditor;
import dev.turnbook.query.model.Document;
import dev.turnbook.query.model.Overview;
import dev.turnbook.query.model.RowJson;
import dev.turnbook.query.model.Tally;
import dev.turnbook.query.model.TraceRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps one chat's overview and layout up to date, reading as few of its turns as it can. */
final class Surveys {
  /** A chat with no more parts keeps no {@link RecentTurns}, as a full survey is as quick. */
  private static final int SHORT_CHAT_PARTS = 16;

  private final List<Part> removed = new ArrayList<>();
  private final List<Part> added = new ArrayList<>();
  private final ChatEditor rows;
  private final String conversation;
  private final Overview before;
  private final boolean wasLong;

  Surveys(ChatEditor rows, String conversation, Overview before, Tally tallyBefore) {
    this.rows = rows;
    this.conversation = conversation;
    this.before = before;
    this.wasLong = tallyBefore.parts() > SHORT_CHAT_PARTS;
  }

  void noteRemoved(TraceRow trace) {
    if (wasLong) {
      removed.addAll(Part.of(trace, 0));
    }
  }

  void noteAdded(TraceRow trace) {
    if (wasLong) {
      added.addAll(Part.of(trace, 0));
    }
  }

  void noteGrown(GrowingCall.Change change) {
    removed.addAll(Part.of(change.before(), change.firstTurn()));
    added.addAll(Part.of(change.after(), change.firstTurn()));
  }

  /**
   * Takes the tally after the changes, and the overview that follows from it if that needs no
   * survey.
   */
  Overview update(Tally tally, @Nullable Overview tallied, boolean imported, boolean newMessages) {
    Optional<byte[]> stored =
        wasLong ? rows.document(conversation, Document.RECENT) : Optional.empty();
    Survey survey =
        stored.filter(json -> !newMessages).flatMap(json -> resume(json, imported)).orElse(null);
    if (survey == null && tallied != null) {
      stored.ifPresent(json -> dropRecent());
      return tallied;
    }
    TranscriptOutline transcript = null;
    if (survey == null) {
      transcript =
          imported
              ? new TranscriptOutline(rows.document(conversation, Document.MESSAGES).orElseThrow())
              : null;
      survey = Survey.ofAll(Part.of(rows.traces(conversation)), transcript);
    }
    if (imported || before.entries() > 0) {
      survey.saveLayout(rows, conversation);
    }
    Optional<RecentTurns> recent =
        tally.parts() > SHORT_CHAT_PARTS ? survey.recent() : Optional.empty();
    if (recent.isEmpty()) {
      stored.ifPresent(json -> dropRecent());
    } else {
      rows.saveDocument(conversation, Document.RECENT, RowJson.write(recent.get()));
      if (newMessages || stored.isEmpty()) {
        rows.savePages(
            conversation,
            Document.OUTLINE,
            0,
            transcript == null ? List.of() : PagedOutline.pages(transcript));
      }
    }
    return survey.overview();
  }

  private Optional<Survey> resume(byte[] stored, boolean imported) {
    return RowJson.read(stored, RecentTurns.class)
        .replacing(removed, added)
        .flatMap(
            recent ->
                Survey.ofRecent(recent, imported ? new PagedOutline(this::outlinePage) : null));
  }

  private byte[] outlinePage(int number) {
    return rows.pages(conversation, Document.OUTLINE, number, number + 1).get(0);
  }

  private void dropRecent() {
    rows.savePages(conversation, Document.RECENT, 0, List.of());
    rows.savePages(conversation, Document.OUTLINE, 0, List.of());
  }
}
