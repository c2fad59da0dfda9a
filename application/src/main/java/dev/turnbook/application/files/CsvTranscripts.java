package dev.turnbook.application.files;

import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.failure.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * Reads CSV with a row for each message. Chats may be interleaved, so the file is held whole. A bad
 * row makes its whole chat be left out, so that no chat is stored with a gap.
 */
final class CsvTranscripts {
  /** What a spreadsheet makes of a long number. Different ids then look alike. */
  private static final Pattern ROUNDED = Pattern.compile("\\d[.,]\\d+E\\+\\d\\d|\\dE\\+\\d\\d");

  /** What programs write for a missing value. As an id, it would join unrelated rows. */
  private static final Pattern NO_VALUE =
      Pattern.compile("(?i)null|none|nan|-?inf|#?n/?a|undefined|-|\\\\N|#[A-Z/0]+[!?]");

  /** Files that were joined have a byte order mark before each header. */
  private static final Pattern MARK_AT_LINE_START = Pattern.compile("(?m)^\\x{FEFF}");

  /** How pandas writes whole numbers once their column has a gap. */
  private static final Pattern WHOLE_FLOAT = Pattern.compile("-?\\d+\\.0");

  private static final int MAX_FOOTERS = 30;
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?\\W*(\\d.*)?");

  private final CsvColumns columns;
  private final LenientTimes times;
  private final ImportHints hints;
  private final RecordSink sink;
  private final Map<String, CsvChat> chats = new LinkedHashMap<>();
  private final Set<String> refused = new HashSet<>();

  private CsvTranscripts(CsvTable table, CsvColumns columns, ImportHints hints, RecordSink sink) {
    this.columns = columns;
    this.times = LenientTimes.of(table.rows().stream().map(columns::timeOf), hints.dates());
    this.hints = hints;
    this.sink = sink;
  }

  static void read(InputStream in, ImportHints hints, RecordSink sink) throws IOException {
    String text = IOUtils.toString(FileText.decoded(in));
    CsvTable table;
    try {
      table =
          CsvTable.read(
              MARK_AT_LINE_START.matcher(text).replaceAll(""),
              cells -> CsvColumns.known(cells, hints));
    } catch (CsvTable.Unreadable e) {
      sink.unreadable(":" + e.line, e.getMessage() + ". Nothing was imported from the file");
      return;
    }
    if (table == null) {
      return;
    }
    CsvColumns columns;
    try {
      columns = CsvColumns.of(table.header().cells(), hints);
    } catch (Refusal refusal) {
      sink.unreadable(table.header().place(), refusal.detail());
      return;
    }
    new CsvTranscripts(table, columns, hints, sink).read(table);
  }

  private void read(CsvTable table) {
    describe(table);
    List<CsvTable.Row> rows = new ArrayList<>(table.rows());
    rows.removeIf(row -> row.cells().equals(table.header().cells()));
    dropFooters(rows);
    restoreWholeIds(rows);
    fillMergedIds(rows, table.header().place());
    for (int i = 0; i < rows.size(); i++) {
      try {
        CsvChat.MessageRow messageRow = readRow(rows.get(i));
        chats
            .computeIfAbsent(idOf(messageRow.row()), id -> new CsvChat(id, new ArrayList<>()))
            .rows()
            .add(messageRow);
      } catch (Refusal refusal) {
        for (String chat : possibleChats(rows, i)) {
          refuse(chat, rows.get(i), refusal.detail());
        }
      }
    }
    for (CsvChat chat : chats.values()) {
      if (chat.rows().stream().noneMatch(messageRow -> columns.hasText(messageRow.row()))) {
        refuse(
            chat.id(),
            chat.rows().get(0).row(),
            "It has no text. If that is in another column, name it with --columns text=NAME");
      }
    }
    chats.keySet().removeAll(refused);
    describeRoles(table.header().place());
    CsvOrder order = CsvOrder.of(chats.values(), columns.number());
    if (chats.values().stream().anyMatch(chat -> !order.of(chat).equals(chat.rows()))) {
      sink.note(table.header().place(), "Messages are put in the order of their times and numbers");
    }
    for (CsvChat chat : chats.values()) {
      byte[] body = chat.asImport(columns, order);
      sink.accept(new FileRecord(chat.place(), OtlpEncoding.JSON, body));
    }
  }

  private void dropFooters(List<CsvTable.Row> rows) {
    int end = rows.size();
    int least = Math.max(1, end - MAX_FOOTERS);
    while (end > least && isFooter(rows.get(end - 1), rows.subList(0, end - 1))) {
      end--;
    }
    List<CsvTable.Row> footers = rows.subList(end, rows.size());
    footers.forEach(row -> passOver(row, "below the messages"));
    footers.clear();
  }

  /** Whether the row has no known role or chat, and is a total or too empty for a message. */
  private boolean isFooter(CsvTable.Row row, List<CsvTable.Row> above) {
    String id = idOf(row);
    List<String> filled = row.cells().stream().filter(cell -> !cell.isBlank()).toList();
    return hints.speaker(row.cell(columns.role())).isEmpty()
        && (filled.size() == 1 || !columns.hasText(row) || TOTAL.matcher(filled.get(0)).matches())
        && (id.isEmpty() || above.stream().noneMatch(other -> idOf(other).equals(id)));
  }

  private void restoreWholeIds(List<CsvTable.Row> rows) {
    if (ids(rows).stream().allMatch(WHOLE_FLOAT.asMatchPredicate())) {
      rows.replaceAll(
          row ->
              WHOLE_FLOAT.matcher(idOf(row)).matches()
                  ? row.with(columns.chat(), idOf(row).replace(".0", ""))
                  : row);
    }
  }

  /**
   * A spreadsheet's merged cells leave the chat id only on a chat's first row, so it is copied
   * down. If any id is repeated, the cells were not merged and an empty id is a fault.
   */
  private void fillMergedIds(List<CsvTable.Row> rows, String place) {
    List<String> ids = ids(rows);
    if (Set.copyOf(ids).size() < ids.size()) {
      return;
    }
    String above = "";
    boolean filled = false;
    for (int i = 0; i < rows.size(); i++) {
      CsvTable.Row row = rows.get(i);
      if (!row.cell(columns.chat()).isBlank()) {
        above = idOf(row);
      } else if (!above.isEmpty() && columns.chat() < row.cells().size()) {
        rows.set(i, row.with(columns.chat(), above));
        filled = true;
      }
    }
    if (filled) {
      sink.note(place, "Rows without a chat id belong to the chat above them");
    }
  }

  private List<String> ids(List<CsvTable.Row> rows) {
    return rows.stream()
        .filter(row -> !columns.isTooShort(row))
        .map(this::idOf)
        .filter(id -> !id.isEmpty())
        .toList();
  }

  private void passOver(CsvTable.Row row, String where) {
    sink.note(
        row.place(),
        "Passed over, as it is %s: %s"
            .formatted(where, Refusal.quote(String.join(" ", row.cells()).strip())));
  }

  private void describe(CsvTable table) {
    table.titles().forEach(title -> passOver(title, "above the header"));
    if (columns.time().isEmpty() && !hints.leavesOut(ColumnKind.TIME)) {
      sink.note(
          table.header().place(),
          "No time column was recognised. If there is one, name it with --columns time=NAME");
    }
  }

  /**
   * Warns of doubtful roles. Some help desks call their staff "User", and record events such as a
   * transfer as "System".
   */
  private void describeRoles(String place) {
    Map<String, String> userWords = new LinkedHashMap<>();
    boolean hasLateSystemRow = false;
    for (CsvChat chat : chats.values()) {
      boolean begun = false;
      for (CsvChat.MessageRow messageRow : chat.rows()) {
        if (messageRow.speaker() == Speaker.USER) {
          String word = messageRow.row().cell(columns.role());
          userWords.putIfAbsent(ColumnKind.plain(word), word);
        }
        hasLateSystemRow |= begun && messageRow.speaker() == Speaker.SYSTEM;
        begun |= messageRow.speaker() != Speaker.SYSTEM;
      }
    }
    if (userWords.size() > 1 && !hints.namesSpeakers()) {
      sink.note(
          place,
          "The roles %s are all read as the user. If one is staff, give --roles WORD=assistant"
              .formatted(ImportHints.quoted(List.copyOf(userWords.values()))));
    }
    if (hasLateSystemRow) {
      sink.note(
          place,
          "System rows become instructions, without their place and time. To keep them in the chat, give --roles system=assistant");
    }
  }

  /** The row's chat id. Empty where it has none. */
  private String idOf(CsvTable.Row row) {
    String id = row.cell(columns.chat()).strip();
    return NO_VALUE.matcher(id).matches() ? "" : id;
  }

  /**
   * The chats that a bad row may belong to. A row with no id may be a neighbour's. A row that is
   * too short may be the rest of the text above, unless it is the file's last.
   */
  private List<String> possibleChats(List<CsvTable.Row> rows, int index) {
    String own = idOf(rows.get(index));
    String above = index > 0 ? idOf(rows.get(index - 1)) : "";
    String below = index + 1 < rows.size() ? idOf(rows.get(index + 1)) : "";
    boolean mayContinue = columns.isTooShort(rows.get(index)) && index + 1 < rows.size();
    List<String> ids =
        (own.isEmpty() ? Stream.of(above, below) : Stream.of(mayContinue ? above : "", own))
            .filter(id -> !id.isEmpty())
            .toList();
    return ids.isEmpty() ? List.of("") : ids;
  }

  private CsvChat.MessageRow readRow(CsvTable.Row row) {
    String id = idOf(row);
    columns.requireFit(row);
    if (id.isEmpty()) {
      throw Refusal.invalid("This row has no chat id. Give every row one");
    }
    if (ROUNDED.matcher(id).matches()) {
      throw Refusal.invalid("A spreadsheet has rounded the chat id. Save its column as text");
    }
    Speaker speaker = columns.isPaired() ? Speaker.USER : speaker(row.cell(columns.role()));
    columns.requireWholeTime(row);
    String time = columns.timeOf(row);
    boolean hasTime = !time.isEmpty() && !NO_VALUE.matcher(time).matches();
    return new CsvChat.MessageRow(row, speaker, hasTime ? times.read(time) : null);
  }

  private Speaker speaker(String word) {
    if (word.isBlank()) {
      throw Refusal.invalid("This row has no role");
    }
    return hints
        .speaker(word)
        .orElseThrow(
            () ->
                Refusal.invalid(
                    "The role %s is not known. Give it with --roles, as in WORD=user,WORD=assistant"
                        .formatted(Refusal.quote(word))));
  }

  /** Leaves a chat out. Only its first fault is reported. */
  private void refuse(String chat, CsvTable.Row row, String cause) {
    if (refused.add(chat)) {
      sink.unreadable(
          row.place(),
          chat.isEmpty()
              ? cause
              : "The chat %s is left out. %s".formatted(Refusal.quote(chat), cause));
    }
  }
}
