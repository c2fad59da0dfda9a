package dev.turnbook.application.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a CSV file that are not empty.
 *
 * @param titles the rows above the header
 */
record CsvTable(List<Row> titles, Row header, List<Row> rows) {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

  /** How far down the header is looked for. */
  private static final int FIRST_ROWS = 30;

  /**
   * A row, with the line that it begins on.
   *
   * @param cells with the spaces around unquoted cells removed
   * @param spaced the cells with those spaces, unless the whole file is padded with them
   */
  record Row(long line, List<String> cells, List<String> spaced) {
    /** Empty where the row is too short, or the file has no such column. */
    String cell(int index) {
      return index >= 0 && index < cells.size() ? cells.get(index) : "";
    }

    String text(int index) {
      return index < spaced.size() ? spaced.get(index) : "";
    }

    Row with(int index, String cell) {
      List<String> changed = new ArrayList<>(cells);
      changed.set(index, cell);
      return new Row(line, changed, spaced);
    }

    String place() {
      return ":" + line;
    }
  }

  /** A fault after which no row can be trusted. */
  static final class Unreadable extends Exception {
    private static final long serialVersionUID = 1;

    final long line;

    private Unreadable(long line, String cause) {
      super(cause);
      this.line = line;
    }
  }

  /**
   * Parses a file. It takes the separator and the header row that give the most known column names.
   * With fewer than two known names, the header row is the first of the widest rows.
   *
   * @return null when the file has no row
   */
  static @Nullable CsvTable read(String text, ToIntFunction<List<String>> knownNames)
      throws IOException, Unreadable {
    requireText(text);
    char separator = ',';
    int headerIndex = 0;
    long best = -1;
    for (char each : SEPARATORS) {
      List<Row> first = new ArrayList<>();
      var unused = parse(text, each, true, FIRST_ROWS, first);
      for (int i = 0; i < first.size(); i++) {
        List<String> cells = first.get(i).cells;
        int known = knownNames.applyAsInt(cells);
        long score =
            known >= 2
                ? (long) known << 32
                : cells.stream().filter(cell -> !cell.isBlank()).count();
        if (score > best) {
          best = score;
          separator = each;
          headerIndex = i;
        }
      }
    }
    List<Row> all = new ArrayList<>();
    long brokenLine = parse(text, separator, true, Integer.MAX_VALUE, all);
    if (brokenLine > 0) {
      throw new Unreadable(
          brokenLine,
          "A quoted cell in this row is not closed, or goes on after its closing quote. Write a quote inside a cell as \"\"");
    }
    return all.isEmpty()
        ? null
        : new CsvTable(
            all.subList(0, headerIndex),
            all.get(headerIndex),
            withSpaces(all.subList(headerIndex, all.size()), text, separator).stream()
                .skip(1)
                .toList());
  }

  /**
   * Adds each row's cells with their spaces. A row with a space before an opening quote parses
   * differently that way, and keeps no spaces.
   */
  private static List<Row> withSpaces(List<Row> rows, String text, char separator)
      throws IOException {
    List<Row> exact = new ArrayList<>();
    var unused = parse(text, separator, false, Integer.MAX_VALUE, exact);
    Map<Long, List<String>> byLine =
        exact.stream().collect(Collectors.toMap(Row::line, Row::cells));
    List<Row> spaced = new ArrayList<>();
    boolean padded = true;
    for (Row row : rows) {
      List<String> cells = byLine.getOrDefault(row.line, List.of());
      boolean alike = stripped(cells).equals(stripped(row.cells));
      padded &= !alike || isPadded(cells);
      spaced.add(alike && !cells.equals(row.cells) ? new Row(row.line, row.cells, cells) : row);
    }
    return padded ? rows : spaced;
  }

  private static List<String> stripped(List<String> cells) {
    return cells.stream().map(String::strip).toList();
  }

  private static boolean isPadded(List<String> cells) {
    return IntStream.range(1, cells.size())
        .allMatch(
            i ->
                cells.get(i).isEmpty()
                    || cells.get(i).startsWith(" ")
                    || cells.get(i - 1).endsWith(" "));
  }

  private static void requireText(String text) throws Unreadable {
    int at = Math.max(text.indexOf(FileText.UNDECODABLE), text.indexOf(0));
    if (at >= 0) {
      throw new Unreadable(
          text.substring(0, at + 1).lines().count(),
          "This line has bytes that are not UTF-8 text. Save the file as CSV in UTF-8");
    }
  }

  /** Adds rows up to a limit. Returns the line of a row whose quotes are broken, else 0. */
  private static long parse(String text, char separator, boolean trim, int limit, List<Row> rows)
      throws IOException {
    CSVFormat format =
        CSVFormat.RFC4180.builder().setDelimiter(separator).setIgnoreSurroundingSpaces(trim).get();
    long line = 1;
    try (CSVParser parser = CSVParser.parse(text, format)) {
      for (Iterator<CSVRecord> records = parser.iterator();
          rows.size() < limit && records.hasNext();
          line = parser.getCurrentLineNumber() + 1) {
        List<String> cells = List.of(records.next().values());
        if (!cells.stream().allMatch(String::isBlank)) {
          rows.add(new Row(line, cells, cells));
        }
      }
      return 0;
    } catch (UncheckedIOException e) {
      return line;
    }
  }
}
