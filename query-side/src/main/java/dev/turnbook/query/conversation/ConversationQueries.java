package dev.turnbook.query.conversation;

import com.google.common.collect.Streams;
import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.figures.sums.ScoreFigures;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.price.Prices;
import dev.turnbook.query.price.WorkspacePrices;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.ListPosition;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.failure.Refusal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** Answers questions about a workspace's conversations. */
@Component
public record ConversationQueries(
    ReadModel readModel, WindowReader windows, WorkspacePrices prices, SnippetFinder snippets) {
  /** A page ends early past this much metadata, so that its size stays bounded. */
  private static final long MAX_PAGE_METADATA_CHARS = 8L << 20;

  private static final Pattern CURSOR = Pattern.compile("(-?\\d{1,18}) ([0-9a-f]{32})");

  /** A match, and what the cursor of the page after it holds. */
  private record Listed(FilterMatch match, String cursorKey) {
    static Listed byStart(FilterMatch match) {
      return new Listed(match, match.header().position().cursorKey());
    }
  }

  /** The newest start first. */
  public Page<ListedConversation> list(
      String workspace, PageRequest request, ConversationFilter wanted) {
    return list(workspace, request, wanted, ConversationSort.START);
  }

  public Page<ListedConversation> list(
      String workspace, PageRequest request, ConversationFilter wanted, ConversationSort sort) {
    IndexedFilter filter = IndexedFilter.of(workspace, wanted);
    Prices inForce = prices.of(workspace);
    Paging paging = paging(sort, request);
    if (sort == ConversationSort.START) {
      return newestFirst(paging, filter, inForce);
    }
    List<Listed> found =
        new Ranking(sort, inForce)
            .page(paging, FilterMatches.all(readModel, snippets, filter)).stream()
                .map(ranked -> new Listed(ranked.getValue(), ranked.getKey().cursorKey()))
                .toList();
    return readModel.read(rows -> page(paging, filter, inForce, found, rows));
  }

  public ConversationView get(String workspace, String id) {
    return readModel
        .read(rows -> windows.whole(workspace, id, rows))
        .orElseThrow(
            () ->
                Refusal.notFound(
                    "No conversation has the id %s. To find one by its chat id, list with externalId"
                        .formatted(Refusal.quote(id))));
  }

  long version(String workspace, String id) {
    return readModel
        .read(rows -> rows.headerIn(workspace, id))
        .orElseThrow(() -> Refusal.notFound("No conversation has the id " + Refusal.quote(id)))
        .version();
  }

  private Page<ListedConversation> newestFirst(
      Paging paging, IndexedFilter filter, Prices inForce) {
    Optional<ListPosition> after = position(paging);
    if (filter.search() == null
        && !filter.score().hasRange()
        && !TurnCandidates.canNarrow(filter)) {
      Listing list = Listing.of(filter, after);
      return readModel.read(
          rows ->
              page(
                  paging,
                  filter,
                  inForce,
                  list.headers(rows, paging.rowsToFetch()).stream()
                      .map(header -> Listed.byStart(new FilterMatch(header, null)))
                      .toList(),
                  rows));
    }
    // A start can move between two reads, and its conversation then comes again or out of order.
    Map<String, FilterMatch> found = new HashMap<>();
    FilterMatches matches = FilterMatches.after(readModel, snippets, filter, after);
    while (found.size() < paging.rowsToFetch() && matches.hasMore()) {
      matches.next((match, rows) -> match).forEach(match -> found.put(match.header().id(), match));
    }
    List<Listed> inOrder =
        found.values().stream()
            .sorted(Comparator.comparing(FilterMatch::header, Listing.NEWEST_FIRST))
            .map(Listed::byStart)
            .toList();
    return readModel.read(rows -> page(paging, filter, inForce, inOrder, rows));
  }

  private static Page<ListedConversation> page(
      Paging paging, IndexedFilter filter, Prices inForce, List<Listed> found, ChatRows rows) {
    AtomicLong metadataChars = new AtomicLong();
    return paging.page(
        found,
        Listed::cursorKey,
        listed -> {
          ChatHeader header = listed.match.header();
          ConversationSummary summary = ConversationSummary.of(header, rows, inForce);
          metadataChars.addAndGet(summary.metadata().length());
          Optional<TurnFilter> turns = Streams.findLast(filter.turns().stream());
          List<Fact> facts = turns.isEmpty() ? List.of() : rows.facts(header.id());
          return new ListedConversation(
              summary,
              header.figures().turns(),
              ChatDuration.millis(header, rows).orElse(null),
              header.imports(),
              ScoreFigures.byName(ChatScores.of(header, rows).all()),
              listed.match.snippet(),
              turns.map(asked -> asked.countIn(facts)).orElse(null),
              turns.flatMap(asked -> asked.firstIn(facts)).orElse(null));
        },
        () -> metadataChars.get() > MAX_PAGE_METADATA_CHARS);
  }

  static Paging paging(ConversationSort sort, PageRequest request) {
    return new Paging(
        sort == ConversationSort.START ? "conversations" : "conversations by " + sort.label(),
        request);
  }

  static Optional<ListPosition> position(Paging paging) {
    return paging
        .after(CURSOR)
        .map(groups -> new ListPosition(Long.parseLong(groups.group(1)), groups.group(2)));
  }
}
