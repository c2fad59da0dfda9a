package dev.turnbook.query.conversation;

import com.google.common.collect.Iterables;
import dev.turnbook.query.figures.sums.ScoreFigures;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.price.Prices;
import dev.turnbook.query.price.WorkspacePrices;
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
    ReadModel readModel, WindowReader windows, WorkspacePrices prices) {
  /** A page ends early past this much metadata, so that its size stays bounded. */
  private static final long MAX_PAGE_METADATA_CHARS = 8L << 20;

  private static final Pattern CURSOR = Pattern.compile("(-?\\d{1,18}) ([0-9a-f]{32})");

  public Page<ListedConversation> list(
      String workspace, PageRequest request, ConversationFilter wanted) {
    Paging paging = new Paging("conversations", request);
    IndexedFilter filter = IndexedFilter.of(workspace, wanted);
    Optional<ListPosition> after = position(paging);
    if (filter.search() == null && !filter.score().hasRange() && filter.turns().isEmpty()) {
      Listing list = Listing.of(filter, after);
      return readModel.read(
          rows ->
              page(
                  paging,
                  filter,
                  list.headers(rows, paging.rowsToFetch()).stream()
                      .map(header -> new FilterMatch(header, null))
                      .toList(),
                  rows));
    }
    // A start can move between two reads, and its conversation then comes again or out of order.
    Map<String, FilterMatch> found = new HashMap<>();
    FilterMatches matches = FilterMatches.after(readModel, filter, after);
    while (found.size() < paging.rowsToFetch() && matches.hasMore()) {
      matches.next((match, rows) -> match).forEach(match -> found.put(match.header().id(), match));
    }
    List<FilterMatch> inOrder =
        found.values().stream()
            .sorted(Comparator.comparing(FilterMatch::header, Listing.NEWEST_FIRST))
            .toList();
    return readModel.read(rows -> page(paging, filter, inOrder, rows));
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

  private Page<ListedConversation> page(
      Paging paging, IndexedFilter filter, List<FilterMatch> found, ChatRows rows) {
    Prices inForce = prices.of(filter.workspace());
    AtomicLong metadataChars = new AtomicLong();
    return paging.page(
        found,
        match -> match.header().position().startedAtMicros() + " " + match.header().id(),
        match -> {
          ConversationSummary summary = ConversationSummary.of(match.header(), rows, inForce);
          metadataChars.addAndGet(summary.metadata().length());
          return new ListedConversation(
              summary,
              ScoreFigures.byName(ChatScores.of(match.header(), rows).all()),
              match.snippet(),
              filter.turns().isEmpty()
                  ? null
                  : Iterables.getLast(filter.turns()).countIn(rows.facts(summary.id())));
        },
        () -> metadataChars.get() > MAX_PAGE_METADATA_CHARS);
  }

  static Optional<ListPosition> position(Paging paging) {
    return paging
        .after(CURSOR)
        .map(groups -> new ListPosition(Long.parseLong(groups.group(1)), groups.group(2)));
  }
}
