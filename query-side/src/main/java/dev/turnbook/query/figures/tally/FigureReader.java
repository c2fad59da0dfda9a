package dev.turnbook.query.figures.tally;

import com.google.common.collect.Iterables;
import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.FilterMatches;
import dev.turnbook.query.conversation.IndexedFilter;
import dev.turnbook.query.conversation.SnippetFinder;
import dev.turnbook.query.conversation.TurnFilter;
import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.Series;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.figures.sums.MomentTerms;
import dev.turnbook.query.figures.sums.StoredSums;
import dev.turnbook.query.price.Prices;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.Facets;
import dev.turnbook.query.readmodel.ReadModel;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Adds up the facts that a query asks for. */
@Component
public record FigureReader(ReadModel readModel, SnippetFinder snippets) {
  private static final int HEADERS_PER_READ = 500;

  /**
   * A tally for each grouping. Stored sums know nothing of single chats, so a query with a filter
   * reads the facts of each chat that the filter finds, and shows them to {@code onChat}.
   */
  public List<Tally> count(
      String workspace,
      FigureQuery query,
      Prices prices,
      List<Grouping> groupings,
      int maxGroups,
      Consumer<ChatFacts> onChat) {
    Supplier<List<Tally>> empty =
        () ->
            groupings.stream()
                .map(grouping -> new Tally(grouping, query.period(), maxGroups))
                .toList();
    if (query.conversations().equals(ConversationFilter.ALL)
        && groupings.stream().allMatch(FigureReader::isSummed)) {
      List<Tally> summed =
          readModel.read(rows -> addStored(empty.get(), rows, workspace, query.period(), prices));
      if (summed.stream().allMatch(tally -> tally.canBePricedBy(prices))) {
        return summed;
      }
    }
    List<Tally> tallies = empty.get();
    forEachChat(
        workspace,
        query,
        prices,
        groupings,
        onChat.andThen(chat -> tallies.forEach(tally -> tally.add(chat, query.period(), 1))));
    return tallies;
  }

  /** Each chat that may count in these groupings, once, the newest first. */
  public void forEachChat(
      String workspace,
      FigureQuery query,
      Prices prices,
      List<Grouping> groupings,
      Consumer<ChatFacts> reader) {
    ConversationFilter wanted =
        query.conversations().and(TurnFilter.in(query.period(), Series.TOTAL));
    Facets facets = new Facets(workspace);
    IndexedFilter conversations = IndexedFilter.of(workspace, facets, wanted);
    List<IndexedFilter> filters = new ArrayList<>();
    boolean onlyFailures =
        groupings.stream().allMatch(grouping -> grouping.dimension().countsFailures());
    filters.add(onlyFailures ? conversations.and(facets.failedStep()) : conversations);
    if (groupings.stream()
        .anyMatch(grouping -> grouping.dimension() == Dimension.WORDLESS_FRAMEWORK)) {
      filters.add(IndexedFilter.of(workspace, facets.unlisted(), wanted));
    }
    for (IndexedFilter filter : filters) {
      FilterMatches matches = FilterMatches.all(readModel, snippets, filter);
      while (matches.hasMore()) {
        matches
            .next((match, rows) -> ChatFacts.read(match.header(), rows, prices, groupings))
            .forEach(reader);
      }
    }
  }

  private static boolean isSummed(Grouping grouping) {
    return grouping.dimension().isSummed() && !(grouping instanceof Grouping.ByMetadata);
  }

  /**
   * The sums cover the period's whole slots. For each chat in a slot that the period cuts, the part
   * that the sums hold is exchanged for the part that lies in the period.
   */
  private static List<Tally> addStored(
      List<Tally> tallies, ReadModel.Rows rows, String workspace, TimeRange period, Prices prices) {
    TimeRange whole = period.wholeSlots();
    StoredSums stored = new StoredSums(rows, workspace, whole);
    tallies.forEach(tally -> tally.add(stored));

    long term = new MomentTerms(workspace).of(Series.TOTAL);
    Set<String> cut = new LinkedHashSet<>();
    for (long end : List.of(period.fromMillis(), period.toMillis())) {
      rows.moments(term, new TimeRange(end, end).touchedSlots(), true, Integer.MAX_VALUE)
          .forEach(moment -> cut.add(moment.conversation()));
    }
    for (List<String> ids : Iterables.partition(cut, HEADERS_PER_READ)) {
      for (ChatHeader header : rows.headersOf(ids)) {
        if (header.workspace().equals(workspace)) {
          ChatFacts chat = ChatFacts.read(header, rows, prices, List.of());
          for (Tally tally : tallies) {
            tally.add(chat, period, 1);
            tally.add(chat, whole, -1);
          }
        }
      }
    }
    return tallies;
  }
}
