package dev.turnbook.application.files;

import dev.turnbook.shared.failure.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which column of a CSV file holds what, by index.
 *
 * @param role -1 where each row has a question and its answer
 * @param text the text's column, or the question's and the answer's
 * @param time no column, one, or the date's and the time of day's
 * @param number the column that numbers the messages, or -1. It is also in {@code others}.
 * @param others the remaining columns, by name
 * @param width the number of columns up to the last that has a name
 */
record CsvColumns(
    int chat,
    int role,
    List<Integer> text,
    List<Integer> time,
    int number,
    Map<String, Integer> others,
    int width) {

  /**
   * How many of the four main columns (chat, role, text, time) these cells name, if they are the
   * header row.
   */
  static int known(List<String> cells, ImportHints hints) {
    boolean paired = isPaired(cells, hints);
    return (int)
        Stream.of(
                ColumnKind.CHAT,
                paired ? ColumnKind.QUESTION : ColumnKind.ROLE,
                paired ? ColumnKind.ANSWER : ColumnKind.TEXT,
                ColumnKind.TIME)
            .filter(column -> !hints.candidates(column, cells).isEmpty())
            .count();
  }

  private static boolean isPaired(List<String> header, ImportHints hints) {
    return hints.names(ColumnKind.QUESTION)
        || hints.names(ColumnKind.ANSWER)
        || (!hints.names(ColumnKind.ROLE)
            && hints.candidates(ColumnKind.ROLE, header).isEmpty()
            && !hints.candidates(ColumnKind.QUESTION, header).isEmpty()
            && !hints.candidates(ColumnKind.ANSWER, header).isEmpty());
  }

  /** Finds the columns in the header row. Refuses it if a needed column is missing or ambiguous. */
  static CsvColumns of(List<String> header, ImportHints hints) {
    int chat = header.indexOf(hints.only(ColumnKind.CHAT, header, "column"));
    boolean paired = isPaired(header, hints);
    int role = paired ? -1 : header.indexOf(hints.only(ColumnKind.ROLE, header, "column"));
    List<Integer> text =
        (paired ? Stream.of(ColumnKind.QUESTION, ColumnKind.ANSWER) : Stream.of(ColumnKind.TEXT))
            .map(column -> header.indexOf(hints.only(column, header, "column")))
            .toList();
    List<Integer> time = timeHeaders(header, hints).stream().map(header::indexOf).toList();
    List<Integer> taken = new ArrayList<>(List.of(chat, role));
    taken.addAll(text);
    taken.addAll(time);
    Map<String, Integer> others = new LinkedHashMap<>();
    int width = header.size();
    while (header.get(width - 1).isBlank()) {
      width--;
    }
    for (int i = 0; i < width; i++) {
      String name = header.get(i).strip();
      if (!taken.contains(i)) {
        others.put(name.isEmpty() || others.containsKey(name) ? "column " + (i + 1) : name, i);
      }
    }
    List<String> numbers =
        hints.names(ColumnKind.NUMBER) && !hints.leavesOut(ColumnKind.NUMBER)
            ? List.of(hints.only(ColumnKind.NUMBER, header, "column"))
            : hints.candidates(ColumnKind.NUMBER, header);
    int number = numbers.isEmpty() ? -1 : header.indexOf(numbers.get(0));
    return new CsvColumns(chat, role, text, time, number, others, width);
  }

  boolean isPaired() {
    return role < 0;
  }

  boolean hasText(CsvTable.Row row) {
    return text.stream().anyMatch(index -> !row.cell(index).isBlank());
  }

  /**
   * Whether the row lacks a needed cell. Others may be missing, since some programs leave out the
   * empty cells at a row's end.
   */
  boolean isTooShort(CsvTable.Row row) {
    return row.cells().size() <= Math.max(chat, Math.max(role, text.get(0)));
  }

  /** Refuses a row whose cells do not stand under their headers. */
  void requireFit(CsvTable.Row row) {
    List<String> cells = row.cells();
    if (isTooShort(row) || cells.stream().skip(width).anyMatch(cell -> !cell.isBlank())) {
      throw Refusal.invalid(
          "The header has %d cells and this row has %d. Text with a separator or a line break must be in quotes"
              .formatted(width, cells.size()));
    }
  }

  /**
   * Refuses a date without its time of day. That would be read as midnight, and its message would
   * move to the chat's start.
   */
  void requireWholeTime(CsvTable.Row row) {
    if (time.size() == 2 && !row.cell(time.get(0)).isBlank() && row.cell(time.get(1)).isBlank()) {
      throw Refusal.invalid(
          "This row has a date but no time of day. Fill it in, or name the date's column alone with --columns time=NAME");
    }
  }

  /** The row's time as text. Empty where it has none. */
  String timeOf(CsvTable.Row row) {
    return time.stream().map(row::cell).collect(Collectors.joining(" ")).strip();
  }

  private static List<String> timeHeaders(List<String> header, ImportHints hints) {
    List<String> found = hints.candidates(ColumnKind.TIME, header);
    if (found.isEmpty() && (!hints.names(ColumnKind.TIME) || hints.leavesOut(ColumnKind.TIME))) {
      return found;
    }
    List<String> dateThenTime =
        Stream.of("date", "time")
            .flatMap(
                word ->
                    found.stream().filter(name -> ColumnKind.plain(name).contains(word)).limit(1))
            .distinct()
            .toList();
    return found.size() == 2 && dateThenTime.size() == 2
        ? dateThenTime
        : List.of(hints.only(ColumnKind.TIME, header, "column"));
  }
}
