package dev.turnbook.query.model;

import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.failure.SetAside;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The store that reads are served from. It can be rebuilt from the event log at any time. While it
 * is out, its methods throw what {@link Failures#isOutage} knows.
 */
public interface ReadModel {
  /** Reads from one snapshot. */
  <T> T read(Function<Rows, T> reading);

  /**
   * Makes all of the changes or none. Where another update of the same conversation comes between,
   * {@code changes} is run again.
   */
  void update(Consumer<RowEditor> changes);

  /** What can be read. */
  interface Rows {
    Optional<Head> head(String conversation);

    /** The heads that have every facet, newest start first. */
    List<Head> heads(HeadQuery query);

    Optional<TraceRow> trace(String conversation, String traceId);

    /** In no particular order. */
    List<TraceRow> traces(String conversation);

    /** The turns of every trace, by trace id and then as they were saved. */
    List<Turn> turns(String conversation);

    Optional<byte[]> document(String conversation, Document kind);

    Totals totals(String workspace);

    /** Tests in the order of their ids' UTF-8 bytes. */
    List<TestRow> tests(String workspace, String afterId, int limit);

    List<String> testChats(String workspace, String testId);

    /** A conversation's events after a version, oldest first. */
    List<HistoryRow> history(String conversation, long afterVersion, int limit);

    /** Newest first. */
    List<HistoryRow> imports(ImportQuery query);

    /** The ids of the chats that have a head, in order. */
    List<String> chats(String afterId, int limit);

    List<SetAside> setAside();

    /** The position in the event log up to which all of these shares are projected; 0 at first. */
    long progress(Shares shares);

    /** The greatest progress of any share. */
    Progress furthest();
  }

  /** What can be changed. Reads see the changes made so far. */
  interface RowEditor extends Rows {
    /** Saves a head in place of {@code previous}, which must be the stored one. */
    void saveHead(Head head, @Nullable Head previous);

    /** Saves a trace that the conversation does not have, with its turns. */
    void addTrace(String conversation, TraceRow trace, List<Turn> turns);

    /** Removes a trace with its turns. */
    void removeTrace(String conversation, String traceId);

    void saveDocument(String conversation, Document kind, byte[] json);

    /** Removes the conversation's traces, turns, documents and places in tests. */
    void removeContent(String conversation);

    void addToTotals(String workspace, Totals change);

    void addTestChat(String workspace, String testId, String conversation, Instant markedAt);

    void removeTestChat(String workspace, String testId, String conversation);

    /**
     * Adds an event to its conversation's history, and an import also to its workspace's imports.
     */
    void addHistory(HistoryRow row, boolean isImport);

    void saveSetAside(SetAside conversation);

    void removeSetAside(String conversation);

    /** Progress never goes back. */
    void saveProgress(Shares shares, Progress progress);
  }
}
