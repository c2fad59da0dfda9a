package dev.turnbook.application.files;

import static java.util.Objects.requireNonNull;

import dev.turnbook.application.files.CsvChat.MessageRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Orders a chat's rows by their times, then by their numbers, then by their places in the file.
 *
 * @param number the column that numbers the messages, or -1
 * @param backwards whether, of two rows that tie, the one lower in the file comes first
 */
record CsvOrder(int number, boolean backwards) {
  private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?");
  private static final Set<Integer> BACK = Set.of(-1);

  /**
   * Chooses the order for a file. Sorting a file newest first may or may not have reversed its
   * ties, so the direction that leaves more questions answered is taken.
   */
  static CsvOrder of(Collection<CsvChat> chats, int numberColumn) {
    CsvOrder numbered = new CsvOrder(numberColumn, false);
    // Numbers that run against the times only count the file's rows, and are ignored.
    boolean countsRows = directions(chats.stream().map(numbered::byNumber)).equals(BACK);
    CsvOrder down = new CsvOrder(countsRows ? -1 : numberColumn, false);
    CsvOrder up = new CsvOrder(down.number, true);
    long gain = up.answered(chats) - down.answered(chats);
    Set<Integer> within = directions(chats.stream().map(CsvChat::rows));
    if (!within.isEmpty()) {
      return within.equals(BACK) && gain >= 0 ? up : down;
    }
    // No chat's times differ, but the chats themselves may be listed newest first.
    List<MessageRow> firstRows = chats.stream().map(chat -> chat.rows().get(0)).toList();
    boolean looksTurned =
        directions(Stream.of(firstRows)).equals(BACK)
            && chats.stream().allMatch(chat -> up.of(chat).get(0).speaker() != Speaker.ASSISTANT);
    return looksTurned && gain > 0 ? up : down;
  }

  List<MessageRow> of(CsvChat chat) {
    List<MessageRow> rows = byNumber(chat);
    if (rows.stream().allMatch(messageRow -> messageRow.time() != null)) {
      rows.sort(Comparator.comparing(messageRow -> requireNonNull(messageRow.time())));
    }
    return rows;
  }

  private List<MessageRow> byNumber(CsvChat chat) {
    List<MessageRow> rows = new ArrayList<>(chat.rows());
    if (backwards) {
      Collections.reverse(rows);
    }
    if (rows.stream()
        .allMatch(messageRow -> NUMBER.matcher(messageRow.row().cell(number)).matches())) {
      rows.sort(
          Comparator.comparingDouble(
              messageRow -> Double.parseDouble(messageRow.row().cell(number))));
    }
    return rows;
  }

  private long answered(Collection<CsvChat> chats) {
    long count = 0;
    for (CsvChat chat : chats) {
      Speaker last = Speaker.SYSTEM;
      for (MessageRow messageRow : of(chat)) {
        count += last == Speaker.USER && messageRow.speaker() == Speaker.ASSISTANT ? 1 : 0;
        last = messageRow.speaker();
      }
    }
    return count;
  }

  /**
   * The directions of time between neighbouring rows in any of the lists: 1 for forward, -1 for
   * back.
   */
  private static Set<Integer> directions(Stream<List<MessageRow>> lists) {
    return lists
        .map(rows -> rows.stream().map(MessageRow::time).filter(Objects::nonNull).toList())
        .flatMapToInt(CsvOrder::steps)
        .filter(step -> step != 0)
        .boxed()
        .collect(Collectors.toSet());
  }

  private static IntStream steps(List<Instant> times) {
    return IntStream.range(1, times.size())
        .map(i -> Integer.signum(times.get(i).compareTo(times.get(i - 1))));
  }
}
