package dev.turnbook.query.readmodel;

import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.failure.SetAside;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The store that reads are served from. It can be rebuilt from the event log at any time. While it
 * is out, its methods throw what {@link Failures#isOutage} knows. Ids of conversations and traces
 * are lower-case hex.
 */
public interface ReadModel {
  /** The generation that a new database begins with. */
  String FIRST = "first";

  /** Reads from one snapshot. */
  <T> T read(Function<Rows, T> reading);

  /**
   * Makes all of the changes or none. Where another update of the same conversation comes between,
   * {@code changes} is run again.
   */
  void update(Consumer<RowEditor> changes);

  /** What can be read. */
  interface Rows extends ChatRows {
    /** The heads that have every facet, newest start first. */
    List<ChatHeader> heads(ChatHeaderQuery query);

    /** The ids of the same heads, in that order. They are streamed, so the limit may be large. */
    void forEachId(ChatHeaderQuery query, Consumer<String> reader);

    /** In no particular order. */
    List<ChatHeader> headsOf(Collection<String> conversations);

    /** The chat of each passage that has the term, in no particular order. */
    List<String> chatsWithTerm(int term, int limit);

    Set<String> chatsWithTermAmong(int term, Collection<String> conversations);

    WorkspaceTotals totals(String workspace);

    /** Tests in the order of their ids' UTF-8 bytes. */
    List<TestRow> tests(String workspace, String afterId, int limit);

    List<String> testChats(String workspace, String testId);

    /** A conversation's events after a version, oldest first. */
    List<HistoryRow> history(String conversation, long afterVersion, int limit);

    /** Newest first. */
    List<HistoryRow> imports(ImportQuery query);

    /** The ids of the chats that have a head, in order. */
    List<String> chats(String afterId, int limit);

    /** The same as {@link #turns}, as stored. */
    List<byte[]> storedTurns(String conversation);

    @Override
    default List<Turn> turns(String conversation) {
      return storedTurns(conversation).stream().map(ChatRows::turn).toList();
    }

    List<SetAside> setAside();

    /** The position in the event log up to which all of these shares are projected; 0 at first. */
    long progress(Partitions shares);

    /** The greatest progress of any share. */
    LogProgress furthest();

    /** This block if its workspace has it, else the next that it has. */
    Optional<LogBlock> blockFrom(LogBlock block);
  }

  /** What can be changed. Reads see the changes made so far. */
  interface RowEditor extends Rows, ChatEditor {
    void addToTotals(String workspace, WorkspaceTotals change);

    /**
     * Adds an event to its conversation's history, and an import also to its workspace's imports.
     */
    void addHistory(HistoryRow row, boolean isImport);

    void saveSetAside(SetAside conversation);

    void removeSetAside(String conversation);

    /** Does nothing if the block is there. */
    void addBlock(LogBlock block);

    /** Progress never goes back. */
    void saveProgress(Partitions shares, LogProgress progress);
  }
}
