package dev.turnbook.query.readmodel;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.stream.Stream;

/**
 * A stretch of an imported conversation in reading order: a turn with its messages, messages that
 * no turn produced, or a turn that matches none. They are stored in pages as {@link
 * ChatDocument#LAYOUT}, so that a window of a long conversation is read without matching all of it.
 *
 * @param fromByte where its messages begin in {@link ChatDocument#MESSAGES}
 * @param toByte where they end
 * @param fragments the keys of its turn's fragments; empty for an entry without a turn
 */
public record LayoutEntry(
    int firstMessage,
    int messages,
    int fromByte,
    int toByte,
    List<TurnKey> fragments,
    boolean differs) {
  private static final int PER_PAGE = 32;

  /** The entries from one index up to, and without, another. */
  public static List<LayoutEntry> read(DocumentRows rows, String conversation, int from, int to) {
    return rows
        .pages(conversation, ChatDocument.LAYOUT, from / PER_PAGE, (to + PER_PAGE - 1) / PER_PAGE)
        .stream()
        .flatMap(page -> Stream.of(RowJson.read(page, LayoutEntry[].class)))
        .skip(from % PER_PAGE)
        .limit(to - from)
        .toList();
  }

  public static List<byte[]> pages(List<LayoutEntry> entries) {
    return Lists.partition(entries, PER_PAGE).stream().map(RowJson::write).toList();
  }
}
