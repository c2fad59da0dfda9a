package dev.turnbook.application.files;

import dev.turnbook.shared.failure.Refusal;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The importer's options that say how to read a file's columns, roles and dates. */
public final class ImportHints {
  private final Map<ColumnKind, String> columns = new EnumMap<>(ColumnKind.class);
  private final Map<String, Speaker> speakers = new HashMap<>();
  private final LenientTimes.@Nullable Order dates;

  /**
   * Each may be empty.
   *
   * @param columns such as {@code chat=Ticket,text=Note}
   * @param roles such as {@code Kunde=user,Berater=assistant}
   * @param dates {@code dmy} or {@code mdy}
   */
  public ImportHints(String columns, String roles, String dates) {
    forEachPair(
        "--columns",
        "chat=Ticket,text=Note",
        columns,
        (column, name) -> this.columns.put(choice("--columns", ColumnKind.values(), column), name));
    forEachPair(
        "--roles",
        "Kunde=user,Berater=assistant",
        roles,
        (word, role) ->
            speakers.put(ColumnKind.plain(word), choice("--roles", Speaker.values(), role)));
    this.dates =
        dates.isBlank() ? null : choice("--dates", LenientTimes.Order.values(), dates.strip());
  }

  boolean names(ColumnKind column) {
    return columns.containsKey(column);
  }

  /** Whether the column was named as nothing, as in {@code time=}. */
  boolean leavesOut(ColumnKind column) {
    return "".equals(columns.get(column));
  }

  /** The names that may stand for the column: the one given in the options, else the usual ones. */
  List<String> candidates(ColumnKind column, List<String> names) {
    String given = columns.get(column);
    if (given == null) {
      return column.usualAmong(
          names.stream()
              .filter(name -> columns.values().stream().noneMatch(other -> alike(name, other)))
              .toList());
    }
    List<String> exact = names.stream().filter(name -> name.strip().equals(given)).toList();
    return given.isEmpty()
        ? List.of()
        : exact.isEmpty() ? names.stream().filter(name -> alike(name, given)).toList() : exact;
  }

  /** The one candidate, or a refusal that says how to choose. */
  String only(ColumnKind column, List<String> names, String noun) {
    List<String> found = candidates(column, names);
    if (found.size() == 1) {
      return found.get(0);
    }
    String given = columns.get(column);
    String cause =
        !found.isEmpty()
            ? "The %s %s could be any of %s".formatted(column.label(), noun, quoted(found))
            : given == null
                ? "No %s %s was recognised among %s".formatted(column.label(), noun, quoted(names))
                : "There is no %s %s among %s".formatted(noun, Refusal.quote(given), quoted(names));
    throw Refusal.invalid("%s. Name it with --columns %s=NAME".formatted(cause, column.label()));
  }

  boolean namesSpeakers() {
    return !speakers.isEmpty();
  }

  Optional<Speaker> speaker(String word) {
    return Optional.ofNullable(speakers.get(ColumnKind.plain(word))).or(() -> Speaker.called(word));
  }

  LenientTimes.@Nullable Order dates() {
    return dates;
  }

  static String quoted(List<String> names) {
    return names.stream().limit(20).map(Refusal::quote).collect(Collectors.joining(", "))
        + (names.size() > 20 ? ", …" : "");
  }

  private static boolean alike(String one, String other) {
    return ColumnKind.plain(one).equals(ColumnKind.plain(other));
  }

  private static void forEachPair(
      String option, String example, String text, BiConsumer<String, String> action) {
    for (String pair : text.split(",", -1)) {
      int sign = pair.indexOf('=');
      if (sign >= 0) {
        action.accept(pair.substring(0, sign).strip(), pair.substring(sign + 1).strip());
      } else if (!pair.isBlank()) {
        throw Refusal.invalid(
            "%s takes pairs such as %s, not %s".formatted(option, example, Refusal.quote(pair)));
      }
    }
  }

  private static <T extends Enum<T>> T choice(String option, T[] choices, String word) {
    return Stream.of(choices)
        .filter(choice -> choice.name().equalsIgnoreCase(word))
        .findFirst()
        .orElseThrow(
            () ->
                Refusal.invalid(
                    "%s knows %s, not %s"
                        .formatted(
                            option,
                            quoted(
                                Stream.of(choices)
                                    .map(each -> ColumnKind.plain(each.name()))
                                    .toList()),
                            Refusal.quote(word))));
  }
}
