package dev.turnbook.query.conversation;

import dev.turnbook.query.conversation.search.SearchQuery;
import dev.turnbook.query.paging.Choices;
import dev.turnbook.query.paging.Flags;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.FacetOverflow;
import dev.turnbook.query.readmodel.Facets;
import dev.turnbook.query.readmodel.ImportedMetadata;
import dev.turnbook.query.readmodel.ListPosition;
import dev.turnbook.query.readmodel.MessageSource;
import dev.turnbook.query.readmodel.ScoreFacets;
import dev.turnbook.reader.label.Label;
import dev.turnbook.shared.json.MetadataValue;
import dev.turnbook.shared.json.Times;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The filters of a list of conversations.
 *
 * @param facets the most selective first
 * @param overflows for a facet that a head may have no room for, the {@link FacetOverflow} facet
 *     that it then has
 * @param numbers the metadata values that read as numbers, by path. Their facets find every
 *     spelling, also in a string, so the metadata itself decides.
 * @param fromMicros inclusive
 * @param toMicros exclusive
 */
public record ConversationFilter(
    List<String> facets,
    Map<String, String> overflows,
    Map<String, String> numbers,
    long fromMicros,
    long toMicros,
    @Nullable SearchQuery search,
    ScoreFilter score) {
  private static final String METADATA = "metadata.";

  public static ConversationFilter parse(String workspace, Map<String, String> query) {
    return parse(new Facets(workspace), query);
  }

  public static ConversationFilter parse(Facets facet, Map<String, String> query) {
    Optional<Boolean> failed = value(query, "failed").map(text -> Flags.parse("failed", text));
    Optional<Boolean> differs = value(query, "differs").map(text -> Flags.parse("differs", text));

    Set<String> facets = new LinkedHashSet<>();
    Map<String, String> overflows = new HashMap<>();
    Map<String, String> numbers = new HashMap<>();
    FacetOverflow overflow = new FacetOverflow(facet);
    value(query, "externalId").map(facet::externalId).ifPresent(facets::add);
    query.forEach(
        (name, value) -> {
          if (name.startsWith(METADATA)) {
            String path = name.substring(METADATA.length());
            facets.add(facet.metadata(path, value));
            if (MetadataValue.readsAsNumber(value)) {
              numbers.put(path, value);
            }
          }
        });
    for (Label label : Label.values()) {
      String text = query.get(label.field());
      if (text != null) {
        facets.add(facet.label(label, text));
        overflows.put(facet.label(label, text), overflow.ofLabel(label));
      }
    }
    ScoreFilter score = ScoreFilter.parse(query);
    for (String ofScore : score.facets(new ScoreFacets(facet))) {
      facets.add(ofScore);
      overflows.put(ofScore, overflow.ofScores());
    }
    // Failures and differences are rare, so they narrow a list well and their absence hardly at
    // all.
    failed.filter(wanted -> wanted).map(facet::failed).ifPresent(facets::add);
    differs.filter(wanted -> wanted).map(facet::differs).ifPresent(facets::add);
    value(query, "source")
        .map(text -> facet.source(Choices.parse("source", text, MessageSource.values())))
        .ifPresent(facets::add);
    failed.map(facet::failed).ifPresent(facets::add);
    differs.map(facet::differs).ifPresent(facets::add);
    return new ConversationFilter(
        facets.isEmpty() ? List.of(facet.any()) : List.copyOf(facets),
        overflows,
        numbers,
        micros(query, "from").orElse(Long.MIN_VALUE),
        micros(query, "to").orElse(Long.MAX_VALUE),
        value(query, "q")
            .filter(text -> !text.isBlank())
            .map(text -> SearchQuery.parse(facet.workspace(), text))
            .orElse(null),
        score);
  }

  /** The same, for those that also have a rare facet. */
  public ConversationFilter and(String facet) {
    List<String> all = new ArrayList<>(facets);
    all.add(0, facet);
    return new ConversationFilter(
        List.copyOf(all), overflows, numbers, fromMicros, toMicros, search, score);
  }

  /** Whether a head passes all but the search. */
  boolean matches(ChatHeader head, ChatRows rows) {
    return lists(head, rows) && score.matches(head, rows);
  }

  /** Whether a head passes all but the search and a score's range. */
  boolean lists(ChatHeader head, ChatRows rows) {
    long start = head.position().startedAtMicros();
    return start >= fromMicros
        && start < toMicros
        && hasFacets(head, rows)
        && hasNumbers(head, rows);
  }

  private boolean hasFacets(ChatHeader head, ChatRows rows) {
    List<String> has = head.facets();
    List<String> missing = facets.stream().filter(facet -> !has.contains(facet)).toList();
    return missing.isEmpty()
        || (missing.stream().allMatch(facet -> has.contains(overflows.getOrDefault(facet, facet)))
            && FacetOverflow.labelsAndScores(head, rows).containsAll(missing));
  }

  private boolean hasNumbers(ChatHeader head, ChatRows rows) {
    if (numbers.isEmpty()) {
      return true;
    }
    List<MetadataValue> values = ImportedMetadata.valuesOf(head, rows);
    return numbers.entrySet().stream()
        .allMatch(
            wanted ->
                values.stream().anyMatch(value -> value.is(wanted.getKey(), wanted.getValue())));
  }

  private static Optional<String> value(Map<String, String> query, String name) {
    return Optional.ofNullable(query.get(name));
  }

  private static Optional<Long> micros(Map<String, String> query, String name) {
    return value(query, name).map(text -> ListPosition.micros(Times.parseQuery(name, text)));
  }
}
