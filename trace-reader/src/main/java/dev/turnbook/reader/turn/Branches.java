package dev.turnbook.reader.turn;

import dev.turnbook.reader.span.ReceivedSpan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The spans directly below a trace's root, or at its top while it has none, in speaking order. */
record Branches(Trace trace, List<Work> all) {
  /** Null where the trace has no branch, several roots or a loop. */
  static @Nullable Branches of(Trace trace) {
    Work first = trace.topDown().get(0);
    Work root = first.span().parentId() == null ? first : null;
    Set<String> ids = new HashSet<>();
    List<Work> branches = new ArrayList<>();
    for (Work work : trace.topDown().subList(root == null ? 0 : 1, trace.topDown().size())) {
      if (work.span().parentId() == null) {
        return null;
      }
      ids.add(work.span().id());
      if (Objects.equals(work.parent(), root)) {
        branches.add(work);
      }
    }
    return branches.isEmpty()
            || branches.stream().anyMatch(branch -> ids.contains(branch.span().parentId()))
        ? null
        : new Branches(trace, branches);
  }

  static ReceivedSpan latest(List<Work> branches) {
    return Collections.max(branches.stream().map(Work::span).toList(), ReceivedSpan.BY_START);
  }

  static long highestPosition(List<Work> branches) {
    return positions(branches).max().orElse(Long.MIN_VALUE);
  }

  /** The turns, none of which has the root. */
  List<Trace> slices(List<CallCutter.Cut> cuts) {
    List<Trace> slices = new ArrayList<>();
    int from = all.get(0).position();
    for (CallCutter.Cut cut : cuts) {
      slices.add(trace.slice(from, cut.position()));
      from = cut.position();
    }
    slices.add(trace.slice(from, trace.topDown().size()));
    return slices;
  }

  boolean firstHolds(Work work) {
    return all.get(0).holds(work);
  }

  /** Whether they all follow in time and in speaking order. */
  boolean comeAfter(ReceivedSpan span, long position) {
    return startAfter(all, span) && positions(all).allMatch(own -> own >= position);
  }

  /** Whether a branch begins at this place, and time agrees on which come before it. */
  boolean partAt(int place) {
    List<Work> earlier = before(place);
    List<Work> later = all.subList(earlier.size(), all.size());
    return !earlier.isEmpty()
        && !later.isEmpty()
        && later.get(0).position() == place
        && startAfter(later, latest(earlier));
  }

  List<Work> before(int place) {
    return all.stream().takeWhile(branch -> branch.position() < place).toList();
  }

  private static boolean startAfter(List<Work> branches, ReceivedSpan span) {
    return branches.stream()
        .allMatch(branch -> ReceivedSpan.BY_START.compare(branch.span(), span) > 0);
  }

  private static LongStream positions(List<Work> branches) {
    return branches.stream()
        .map(branch -> branch.seen().voicing().position())
        .filter(Objects::nonNull)
        .mapToLong(Long::longValue);
  }
}
