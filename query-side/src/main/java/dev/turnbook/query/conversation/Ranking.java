package dev.turnbook.query.conversation;

import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.price.Prices;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.FactRows;
import dev.turnbook.query.readmodel.ListPosition;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds one page of a list that is sorted by a value. No index has that order, since a cost changes
 * with the prices. So it looks at every match, and holds only the page's.
 */
record Ranking(ConversationSort sort, Prices prices) {
  private static final String NO_VALUE = "none";
  private static final Pattern CURSOR =
      Pattern.compile(
          "(" + NO_VALUE + "|-?\\d{1,400}(?:\\.\\d{1,20})?) (-?\\d{1,18}) ([0-9a-f]{32})");

  /** A place in the sorted list. Conversations without a value come last. */
  record Rank(@Nullable BigDecimal value, ListPosition position) {
    static final Comparator<Rank> LIST_ORDER =
        Comparator.comparing(Rank::value, Comparator.nullsFirst(Comparator.naturalOrder()))
            .thenComparing(Rank::position)
            .reversed();

    static Rank parse(MatchResult cursor) {
      return new Rank(
          cursor.group(1).equals(NO_VALUE) ? null : new BigDecimal(cursor.group(1)),
          new ListPosition(Long.parseLong(cursor.group(2)), cursor.group(3)));
    }

    String cursorKey() {
      return (value == null ? NO_VALUE : value.toPlainString()) + " " + position.cursorKey();
    }

    boolean precedes(Rank other) {
      return LIST_ORDER.compare(this, other) < 0;
    }
  }

  /** The first {@link Paging#rowsToFetch} matches after the cursor, in the list's order. */
  List<Map.Entry<Rank, FilterMatch>> page(Paging paging, FilterMatches matches) {
    Rank after = paging.after(CURSOR).map(Rank::parse).orElse(null);
    NavigableMap<Rank, FilterMatch> page = new TreeMap<>(Rank.LIST_ORDER);
    while (matches.hasMore()) {
      Rank last = page.size() < paging.rowsToFetch() ? null : page.lastKey();
      matches
          .next(
              (header, rows) -> {
                Rank rank = rankOf(header, rows);
                return (after == null || after.precedes(rank))
                    && (last == null || rank.precedes(last));
              },
              (match, rows) -> Map.entry(rankOf(match.header(), rows), match))
          .forEach(ranked -> page.put(ranked.getKey(), ranked.getValue()));
      while (page.size() > paging.rowsToFetch()) {
        page.pollLastEntry();
      }
    }
    return List.copyOf(page.entrySet());
  }

  private Rank rankOf(ChatHeader header, FactRows rows) {
    return new Rank(sort.valueOf(header, rows, prices), header.position());
  }
}
