package dev.turnbook.query.projection;

import dev.turnbook.query.matching.Alignment;
import dev.turnbook.query.model.Overview;
import dev.turnbook.query.model.TurnKey;
import dev.turnbook.reader.turn.TurnLink;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The end of a long chat, from which a survey can be resumed. It is kept as {@link
 * Document#RECENT}.
 *
 * @param settled the overview of the turns before these
 * @param lastSettled the key of their last part
 * @param mark where they leave the transcript; absent when they are laid out to its very end
 */
record RecentTurns(
    Overview settled, TurnKey lastSettled, Alignment.@Nullable Mark mark, List<Part> parts) {

  /** Empty when the change reaches the settled turns, or may continue one. */
  Optional<RecentTurns> replacing(List<Part> old, List<Part> now) {
    Set<Part> removed = new HashSet<>(old);
    List<Part> added = new ArrayList<>();
    for (Part part : now) {
      if (!removed.remove(part)) {
        added.add(part);
      }
    }
    if (Stream.concat(removed.stream(), added.stream())
        .anyMatch(part -> part.key().compareTo(lastSettled) <= 0)) {
      return Optional.empty();
    }
    var changed =
        new RecentTurns(
            settled,
            lastSettled,
            mark,
            Stream.concat(parts.stream().filter(part -> !removed.contains(part)), added.stream())
                .sorted(Comparator.comparing(Part::key))
                .toList());
    return unawaited().containsAll(changed.unawaited()) ? Optional.of(changed) : Optional.empty();
  }

  List<List<Part>> turns() {
    return TurnLink.group(parts, Part::link);
  }

  /** What the first parts of turns continue. In stored turns, no earlier part awaits these. */
  private Set<String> unawaited() {
    return turns().stream()
        .flatMap(turn -> turn.get(0).link().continues().stream())
        .collect(Collectors.toSet());
  }
}
