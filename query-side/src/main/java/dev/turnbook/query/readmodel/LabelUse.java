package dev.turnbook.query.readmodel;

import dev.turnbook.reader.label.Label;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A value that a label has in a chat's traces, and the start of the earliest that has it. */
public record LabelUse(Label label, String value, Instant firstAt) {
  /**
   * A header lists its values, so a chat with a new intent in every turn keeps only the first, and
   * has an {@link FacetOverflow}.
   */
  private static final int MAX_VALUES = 100;

  private static final Comparator<LabelUse> EARLIEST_FIRST =
      Comparator.comparing(LabelUse::firstAt)
          .thenComparing(LabelUse::label)
          .thenComparing(LabelUse::value);

  public static List<LabelUse> of(TraceRow trace) {
    List<LabelUse> uses = new ArrayList<>();
    trace
        .labels()
        .forEach(
            (label, value) ->
                uses.add(new LabelUse(label, value, trace.turns().get(0).startedAt())));
    return uses;
  }

  /** The earliest use of each label's value, in time order. */
  public static List<LabelUse> distinct(List<LabelUse> uses) {
    List<LabelUse> sorted = new ArrayList<>(uses);
    sorted.sort(EARLIEST_FIRST);
    Map<Label, Set<String>> seen = new EnumMap<>(Label.class);
    List<LabelUse> kept = new ArrayList<>();
    for (LabelUse use : sorted) {
      Set<String> values = seen.computeIfAbsent(use.label, label -> new HashSet<>());
      if (values.size() < MAX_VALUES && values.add(use.value)) {
        kept.add(use);
      }
    }
    return kept;
  }

  /** The labels of which {@link #distinct} may have left values out. */
  public static List<Label> overflowing(List<LabelUse> kept) {
    return kept.size() < MAX_VALUES
        ? List.of()
        : Stream.of(Label.values())
            .filter(label -> kept.stream().filter(use -> use.label == label).count() == MAX_VALUES)
            .toList();
  }
}
