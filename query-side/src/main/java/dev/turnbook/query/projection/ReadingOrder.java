package dev.turnbook.query.projection;

import dev.turnbook.query.projection.matching.TranscriptOutline;
import dev.turnbook.query.projection.matching.TurnMatch;
import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.DocumentRows;
import dev.turnbook.query.readmodel.LayoutEntry;
import dev.turnbook.query.readmodel.TurnKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Puts an imported conversation's messages and turns in one reading order. */
final class ReadingOrder {
  /** The most messages of an entry that has no turn. */
  private static final int MAX_UNMATCHED = 10;

  private final List<LayoutEntry> entries = new ArrayList<>();
  private final TranscriptOutline transcript;
  private int nextMessage;

  private ReadingOrder(TranscriptOutline transcript) {
    this.transcript = transcript;
  }

  /**
   * Takes whole turns in time order. One that matches nothing stands just before the next match.
   */
  static List<LayoutEntry> of(
      List<List<TurnFragment>> turns, List<TurnMatch> matches, TranscriptOutline transcript) {
    ReadingOrder layout = new ReadingOrder(transcript);
    int placed = 0;
    for (int i = 0; i <= turns.size(); i++) {
      List<Integer> indexes =
          i < turns.size() ? matches.get(i).messageIndexes() : List.of(transcript.size());
      if (!indexes.isEmpty()) {
        layout.addUnmatched(indexes.get(0));
        for (; placed <= Math.min(i, turns.size() - 1); placed++) {
          TurnMatch match = matches.get(placed);
          layout.add(
              match.messageIndexes().size(),
              turns.get(placed).stream().map(TurnFragment::key).toList(),
              match.differs());
        }
      }
    }
    return layout.entries;
  }

  /** Writes the pages from the first that has changed. */
  static void save(DocumentRows.Editor rows, String conversation, List<LayoutEntry> entries) {
    List<byte[]> stored = rows.pages(conversation, ChatDocument.LAYOUT, 0, Integer.MAX_VALUE);
    List<byte[]> pages = LayoutEntry.pages(entries);
    int same = 0;
    while (same < Math.min(stored.size(), pages.size())
        && Arrays.equals(stored.get(same), pages.get(same))) {
      same++;
    }
    if (same < Math.max(stored.size(), pages.size())) {
      rows.savePages(conversation, ChatDocument.LAYOUT, same, pages.subList(same, pages.size()));
    }
  }

  /** An entry for each exchange before a message. */
  private void addUnmatched(int before) {
    while (nextMessage < before) {
      int end = nextMessage + 1;
      while (end < Math.min(before, nextMessage + MAX_UNMATCHED)
          && (!transcript.isFromUser(end) || transcript.isFromUser(end - 1))) {
        end++;
      }
      add(end - nextMessage, List.of(), false);
    }
  }

  private void add(int messages, List<TurnKey> fragments, boolean differs) {
    entries.add(
        messages == 0
            ? new LayoutEntry(nextMessage, 0, 0, 0, fragments, differs)
            : new LayoutEntry(
                nextMessage,
                messages,
                transcript.startByte(nextMessage),
                transcript.endByte(nextMessage + messages - 1),
                fragments,
                differs));
    nextMessage += messages;
  }
}
