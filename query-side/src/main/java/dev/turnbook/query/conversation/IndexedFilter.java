package dev.turnbook.query.conversation;

import dev.turnbook.query.conversation.search.SearchQuery;
import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.query.figures.facts.JudgeScores;
import dev.turnbook.query.figures.facts.Series;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.FacetOverflow;
import dev.turnbook.query.readmodel.Facets;
import dev.turnbook.query.readmodel.ImportedMetadata;
import dev.turnbook.query.readmodel.ListPosition;
import dev.turnbook.query.readmodel.ScoreFacets;
import dev.turnbook.shared.json.MetadataValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ConversationFilter} in the terms of one workspace's indexes.
 *
 * @param facets the most selective first
 * @param overflows for a facet that a header may have no room for, the {@link FacetOverflow} facet
 *     that it then has
 * @param numbers the metadata values that read as numbers, by path. Their facets find every
 *     spelling, also in a string, so the metadata itself decides.
 * @param excluded the facets that a conversation must not have
 * @param fromMicros inclusive
 * @param toMicros exclusive
 */
public record IndexedFilter(
    String workspace,
    List<String> facets,
    Map<String, String> overflows,
    Map<String, String> numbers,
    long fromMicros,
    long toMicros,
    @Nullable SearchQuery search,
    ScoreFilter score,
    SignalFilter signal,
    List<String> excluded,
    List<TurnFilter> turns) {
  public static IndexedFilter of(String workspace, ConversationFilter filter) {
    return of(workspace, new Facets(workspace), filter);
  }

  public static IndexedFilter of(String workspace, Facets facet, ConversationFilter filter) {

    Set<String> facets = new LinkedHashSet<>();
    Map<String, String> overflows = new HashMap<>();
    Map<String, String> numbers = new HashMap<>();
    FacetOverflow overflow = new FacetOverflow(facet);
    Optional.ofNullable(filter.externalId()).map(facet::externalId).ifPresent(facets::add);
    filter
        .metadata()
        .forEach(
            (path, value) -> {
              facets.add(facet.metadata(path, value));
              if (MetadataValue.readsAsNumber(value)) {
                numbers.put(path, value);
              }
            });
    filter
        .labels()
        .forEach(
            (label, value) -> {
              facets.add(facet.label(label, value));
              overflows.put(facet.label(label, value), overflow.ofLabel(label));
            });
    List<String> ofScores = new ArrayList<>(filter.score().facets(new ScoreFacets(facet)));
    for (TurnFilter turn : filter.turns()) {
      Series series = turn.series();
      if (series.dimension() == Dimension.TOPIC && !series.key().equals(GroupKeys.NONE)) {
        ofScores.add(new ScoreFacets(facet).label(JudgeScores.TOPIC, series.key()));
      }
    }
    for (String ofScore : ofScores) {
      facets.add(ofScore);
      overflows.put(ofScore, overflow.ofScores());
    }
    Optional.ofNullable(filter.signal().kind()).map(facet::signal).ifPresent(facets::add);
    // These are rare: they narrow a list well, and their absence too little to be worth an index.
    List<String> excluded = new ArrayList<>(filter.score().excluded(new ScoreFacets(facet)));
    BiConsumer<@Nullable Boolean, String> flag =
        (wanted, ofFlag) -> {
          if (wanted != null) {
            (wanted ? facets : excluded).add(ofFlag);
          }
        };
    flag.accept(filter.failed(), facet.failed());
    flag.accept(filter.differs(), facet.differs());
    flag.accept(filter.failedStep(), facet.failedStep());
    flag.accept(filter.reimported(), facet.reimported());
    Optional.ofNullable(filter.source()).map(facet::source).ifPresent(facets::add);
    String search = filter.search();
    return new IndexedFilter(
        workspace,
        facets.isEmpty() ? List.of(facet.any()) : List.copyOf(facets),
        overflows,
        numbers,
        filter.from() == null ? Long.MIN_VALUE : ListPosition.micros(filter.from()),
        filter.to() == null ? Long.MAX_VALUE : ListPosition.micros(filter.to()),
        search == null || search.isBlank() ? null : SearchQuery.parse(workspace, search),
        filter.score(),
        filter.signal(),
        excluded,
        filter.turns());
  }

  /** This filter, narrowed to the conversations that also have a rare facet. */
  public IndexedFilter and(String facet) {
    List<String> all = new ArrayList<>(facets);
    all.add(0, facet);
    return new IndexedFilter(
        workspace,
        List.copyOf(all),
        overflows,
        numbers,
        fromMicros,
        toMicros,
        search,
        score,
        signal,
        excluded,
        turns);
  }

  /** Whether a header's facets and start decide alone. */
  boolean asksOnlyForFacets() {
    return search == null
        && !score.hasRange()
        && numbers.isEmpty()
        && signal.causes().isEmpty()
        && excluded.isEmpty()
        && turns.isEmpty();
  }

  /** Whether a header meets every condition but the search. */
  boolean matches(ChatHeader header, ChatRows rows) {
    return lists(header, rows) && score.matches(header, rows);
  }

  /** Whether a header meets every condition but the search and a score's range. */
  boolean lists(ChatHeader header, ChatRows rows) {
    long start = header.position().startedAtMicros();
    return start >= fromMicros
        && start < toMicros
        && hasFacets(header, rows)
        && Collections.disjoint(header.facets(), excluded)
        && hasNumbers(header, rows)
        && signal.matches(header, rows)
        && turns.stream().allMatch(turn -> turn.matches(header, rows));
  }

  private boolean hasFacets(ChatHeader header, ChatRows rows) {
    List<String> has = header.facets();
    List<String> missing = facets.stream().filter(facet -> !has.contains(facet)).toList();
    return missing.isEmpty()
        || (missing.stream().allMatch(facet -> has.contains(overflows.getOrDefault(facet, facet)))
            && FacetOverflow.labelsAndScores(header, rows).containsAll(missing));
  }

  private boolean hasNumbers(ChatHeader header, ChatRows rows) {
    if (numbers.isEmpty()) {
      return true;
    }
    List<MetadataValue> values = ImportedMetadata.valuesOf(header, rows);
    return numbers.entrySet().stream()
        .allMatch(
            wanted ->
                values.stream().anyMatch(value -> value.is(wanted.getKey(), wanted.getValue())));
  }
}
