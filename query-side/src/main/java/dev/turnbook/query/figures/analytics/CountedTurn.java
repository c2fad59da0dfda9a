package dev.turnbook.query.figures.analytics;

import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.query.readmodel.TurnFacts;
import dev.turnbook.query.readmodel.TurnOutline;
import dev.turnbook.reader.turn.TurnLink;
import dev.turnbook.reader.turn.Usage;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A turn as analytics counts it: the outlines of its traces, in time order. */
record CountedTurn(List<Traced> fragments) {
  record Traced(TraceRow trace, TurnOutline outline) {}

  static List<CountedTurn> of(List<TraceRow> traces) {
    List<Traced> fragments =
        traces.stream()
            .sorted(Comparator.comparing(TraceRow::traceId))
            .flatMap(trace -> trace.turns().stream().map(turn -> new Traced(trace, turn)))
            .sorted(Comparator.comparing(fragment -> fragment.outline.startedAt()))
            .toList();
    return TurnLink.group(fragments, fragment -> fragment.outline.link()).stream()
        .map(CountedTurn::new)
        .toList();
  }

  Instant startedAt() {
    return fragments.get(0).outline.startedAt();
  }

  Duration duration() {
    return Duration.between(
        startedAt(), facts().map(TurnFacts::endedAt).max(Comparator.naturalOrder()).orElseThrow());
  }

  boolean failed() {
    return fragments.get(fragments.size() - 1).outline.failed();
  }

  boolean expired() {
    return fragments.stream().anyMatch(fragment -> fragment.trace.expired());
  }

  /** Of an expired turn this is no longer known. */
  boolean unread() {
    return !expired() && (facts().anyMatch(TurnFacts::flagged) || !hasWords());
  }

  boolean hasWords() {
    return facts().anyMatch(TurnFacts::hasWords);
  }

  Usage usage() {
    return facts().map(TurnFacts::usage).reduce(Usage.NONE, Usage::plus);
  }

  /** The value of the first of its traces that has one. */
  Optional<String> first(Function<TraceRow, @Nullable String> value) {
    return fragments.stream()
        .flatMap(fragment -> Stream.ofNullable(value.apply(fragment.trace)))
        .findFirst();
  }

  Map<Optional<String>, List<TurnFacts.Call>> callsByName(
      Function<TurnFacts, List<TurnFacts.Call>> kind) {
    return facts()
        .flatMap(facts -> kind.apply(facts).stream())
        .collect(
            Collectors.groupingBy(
                call -> Optional.ofNullable(call.name()), LinkedHashMap::new, Collectors.toList()));
  }

  private Stream<TurnFacts> facts() {
    return fragments.stream().map(fragment -> fragment.outline.facts());
  }
}
