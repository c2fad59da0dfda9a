package dev.turnbook.query.conversation;

import com.google.common.collect.Iterables;
import dev.turnbook.query.conversation.Ranking.Rank;
import dev.turnbook.query.conversation.search.SearchQuery;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.price.WorkspacePrices;
import dev.turnbook.query.readmodel.ReadModel;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Moves through a list of conversations in both directions, by pages and by single chats. */
@Component
public record ListBrowser(
    ConversationQueries conversations,
    ReadModel readModel,
    WorkspacePrices prices,
    SnippetFinder snippets) {

  /** Put before a page's cursor, it asks for the page that ends where that one begins. */
  private static final String BACKWARD = "before.";

  private static final Duration FIRST_STRETCH = Duration.ofSeconds(1);
  private static final Duration LONGEST_STRETCH = Duration.ofDays(500);
  private static final int STRETCH_GROWTH = 32;

  /**
   * One page of the list.
   *
   * @param cursor what gives this page again; null on the first
   */
  public record Sheet(@Nullable String cursor, Page<ListedConversation> page) {
    /** Null on the first page. */
    public @Nullable String previousCursor() {
      return cursor == null ? null : BACKWARD + cursor;
    }

    public boolean isWholeList() {
      return cursor == null && page.nextCursor() == null;
    }

    /** -1 for a conversation that is not on the page. */
    public int indexOf(String id) {
      return Iterables.indexOf(page.items(), item -> item.summary().id().equals(id));
    }

    private Optional<Neighbour> at(int index) {
      return index < 0 || index >= page.items().size()
          ? Optional.empty()
          : Optional.of(new Neighbour(page.items().get(index), cursor));
    }
  }

  /** A conversation, and the cursor of the page that lists it. */
  public record Neighbour(ListedConversation item, @Nullable String cursor) {}

  /** Takes a page's next or previous cursor, or null for the first page. */
  public Sheet open(ListRequest list, @Nullable String cursor) {
    String after = cursor;
    if (cursor != null && cursor.startsWith(BACKWARD)) {
      Paging paging = paging(list, cursor.substring(BACKWARD.length()));
      Rank last =
          (list.sort() == ConversationSort.START
                  ? ConversationQueries.position(paging).map(Rank::ofStart)
                  : Ranking.rank(paging))
              .orElseThrow();
      after = cursorAbove(list, last, list.limit());
    }
    return new Sheet(
        after,
        conversations.list(list.workspace(), list.pageAfter(after), list.filter(), list.sort()));
  }

  /**
   * The cursor's page, or the page that begins with the conversation if that has moved off it. For
   * a conversation that has left the list, it is the cursor's page.
   */
  public Sheet openAt(ListRequest list, @Nullable String cursor, String id) {
    Sheet sheet = open(list, cursor);
    return sheet.indexOf(id) >= 0
        ? sheet
        : rankIn(list, id).map(rank -> open(list, cursorAbove(list, rank, 1))).orElse(sheet);
  }

  /** The conversation after the one at an index of the page. Empty at the end of the list. */
  public Optional<Neighbour> next(ListRequest list, Sheet sheet, int index) {
    return sheet
        .at(index + 1)
        .or(
            () ->
                Optional.ofNullable(sheet.page.nextCursor())
                    .flatMap(cursor -> open(list, cursor).at(0)));
  }

  /** The conversation before the one at an index of the page. Empty at the start of the list. */
  public Optional<Neighbour> previous(ListRequest list, Sheet sheet, int index) {
    if (index > 0 || sheet.cursor == null) {
      return sheet.at(index - 1);
    }
    Sheet before = open(list, sheet.previousCursor());
    // A first page is always full, so it may reach into the page after it.
    int overlap = before.indexOf(sheet.page.items().get(0).summary().id());
    return before.at((overlap < 0 ? before.page.items().size() : overlap) - 1);
  }

  /**
   * The id of the first match after a conversation in the list's order, whether or not that one is
   * in the list. Without a conversation that is still there, it is the first match of all.
   */
  public Optional<String> following(ListRequest list, @Nullable String id) {
    String cursor =
        Optional.ofNullable(id)
            .flatMap(known -> rankOf(list, known))
            .map(rank -> cursorAt(list, rank))
            .orElse(null);
    return open(list, cursor).at(0).map(first -> first.item().summary().id());
  }

  /** The id of the last match before a conversation, whether or not that one is in the list. */
  public Optional<String> preceding(ListRequest list, String id) {
    return rankOf(list, id)
        .flatMap(rank -> nearestAbove(list, rank, 1).stream().findFirst())
        .map(rank -> rank.position().id());
  }

  /** The cursor of the match that is some rows above a rank; null where fewer precede it. */
  private @Nullable String cursorAbove(ListRequest list, Rank rank, int rows) {
    List<Rank> above = nearestAbove(list, rank, rows);
    return above.size() < rows ? null : cursorAt(list, above.get(rows - 1));
  }

  private List<Rank> nearestAbove(ListRequest list, Rank rank, int rows) {
    return list.sort() == ConversationSort.START
        ? newerThan(list, rank, rows)
        : above(list, list.filter(), rank, rows);
  }

  private static String cursorAt(ListRequest list, Rank rank) {
    boolean byStart = list.sort() == ConversationSort.START;
    return paging(list, null).cursor(byStart ? rank.position().cursorKey() : rank.cursorKey());
  }

  private Optional<Rank> rankOf(ListRequest list, String id) {
    Ranking ranking = ranking(list);
    return readModel.read(
        rows ->
            rows.headerIn(list.workspace(), id)
                .filter(header -> header.source() != null)
                .map(header -> ranking.rankOf(header, rows)));
  }

  /**
   * The index is read only from new to old, so this asks it for ever longer stretches of time after
   * the rank. A search or a filter on turns or causes has too high a cost for each query, and takes
   * one.
   */
  private List<Rank> newerThan(ListRequest list, Rank rank, int count) {
    ConversationFilter filter = list.filter();
    boolean inStretches =
        filter.search() == null && filter.turns().isEmpty() && filter.signal().causes().isEmpty();
    List<Rank> found = new ArrayList<>();
    Instant from = Instant.EPOCH.plus(rank.position().startedAtMicros(), ChronoUnit.MICROS);
    for (Duration stretch = FIRST_STRETCH;
        from != null && found.size() < count;
        stretch = stretch.multipliedBy(STRETCH_GROWTH)) {
      Instant to =
          inStretches && stretch.compareTo(LONGEST_STRETCH) < 0 ? from.plus(stretch) : null;
      found.addAll(above(list, filter.startedWithin(from, to), rank, count - found.size()));
      from = to;
    }
    return found;
  }

  private List<Rank> above(ListRequest list, ConversationFilter filter, Rank rank, int count) {
    return ranking(list)
        .above(
            rank,
            count,
            FilterMatches.all(readModel, snippets, IndexedFilter.of(list.workspace(), filter)));
  }

  /** Empty for a conversation that is not in the list. */
  private Optional<Rank> rankIn(ListRequest list, String id) {
    IndexedFilter filter = IndexedFilter.of(list.workspace(), list.filter());
    SearchQuery search = filter.search();
    Ranking ranking = ranking(list);
    return readModel.read(
        rows ->
            rows.headerIn(list.workspace(), id)
                .filter(header -> filter.matches(header, rows))
                .filter(header -> search == null || snippets.find(search, header, rows).isPresent())
                .map(header -> ranking.rankOf(header, rows)));
  }

  private Ranking ranking(ListRequest list) {
    return new Ranking(list.sort(), prices.of(list.workspace()));
  }

  private static Paging paging(ListRequest list, @Nullable String cursor) {
    return ConversationQueries.paging(list.sort(), list.pageAfter(cursor));
  }
}
