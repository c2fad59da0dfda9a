package dev.turnbook.reader.pulled;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Decides which rows of a trace are a chat's. */
final class ChatRowFilter {
  private static final Comparator<PulledRow> EARLIEST =
      Comparator.comparing((PulledRow row) -> requireNonNullElse(row.start(), Instant.MAX))
          .thenComparing(PulledRow::id);

  private ChatRowFilter() {}

  /**
   * The chat's rows of a trace. Empty unless the row nearest the root that names any chat names
   * this one. A row that names only other chats is left out, with its descendants that name none.
   */
  static List<PulledRow> of(String chat, List<PulledRow> trace) {
    Map<String, PulledRow> byId = new HashMap<>();
    trace.forEach(row -> byId.putIfAbsent(row.id(), row));
    List<PulledRow> rows = topDown(byId);
    if (rows.stream()
        .filter(row -> !row.chats().isEmpty())
        .limit(1)
        .noneMatch(row -> row.chats().contains(chat))) {
      return List.of();
    }
    Set<String> foreign = new HashSet<>();
    for (PulledRow row : rows) {
      if (row.chats().isEmpty() ? foreign.contains(row.parent()) : !row.chats().contains(chat)) {
        foreign.add(row.id());
      }
    }
    return rows.stream().filter(row -> !foreign.contains(row.id())).toList();
  }

  /** The rows level by level. Rows whose parents form a loop come last. */
  private static List<PulledRow> topDown(Map<String, PulledRow> byId) {
    List<PulledRow> all = byId.values().stream().sorted(EARLIEST).toList();
    List<PulledRow> ordered =
        new ArrayList<>(all.stream().filter(row -> row.parent() == null).toList());
    ListMultimap<String, PulledRow> children = ArrayListMultimap.create();
    for (PulledRow row : all) {
      if (row.parent() != null) {
        (byId.containsKey(row.parent()) ? children.get(row.parent()) : ordered).add(row);
      }
    }
    for (int i = 0; i < ordered.size(); i++) {
      ordered.addAll(children.removeAll(ordered.get(i).id()));
    }
    children.values().stream().sorted(EARLIEST).forEach(ordered::add);
    return ordered;
  }
}
