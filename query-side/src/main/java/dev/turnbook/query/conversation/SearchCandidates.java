package dev.turnbook.query.conversation;

import com.google.common.collect.Lists;
import dev.turnbook.query.conversation.search.SearchQuery;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ListPosition;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.SearchRows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Narrows a search down with the index, before any text is read. */
final class SearchCandidates {
  /** A term in fewer passages than this is rare. Past it, walking the list fills a page sooner. */
  private static final int RARE = 10_000;

  private static final int HEADERS_PER_READ = 500;

  private SearchCandidates() {}

  /** The ids that the search's rare terms leave, in the list's order; empty when none is rare. */
  static Optional<List<String>> ofRareTerms(ReadModel readModel, SearchQuery search, Listing list) {
    Set<String> ids = null;
    for (int term : search.terms()) {
      List<String> having = readModel.read(rows -> rows.chatsWithTerm(term, RARE));
      if (having.size() < RARE) {
        ids = ids == null ? new HashSet<>(having) : ids;
        ids.retainAll(new HashSet<>(having));
        if (ids.size() <= FilterMatches.HEADERS_PER_READ) {
          break;
        }
      }
    }
    if (ids == null) {
      return Optional.empty();
    }
    List<String> unindexed = readModel.read(rows -> rows.chatsWithTerm(search.unindexed(), RARE));
    ids.addAll(unindexed);
    return unindexed.size() < RARE
        ? Optional.of(inOrder(readModel, List.copyOf(ids), list))
        : Optional.empty();
  }

  /** The headers of the chats that have every term, or text that is not indexed. */
  static List<ChatHeader> among(List<ChatHeader> headers, SearchQuery search, SearchRows rows) {
    Set<String> all = headers.stream().map(ChatHeader::id).collect(Collectors.toSet());
    Set<String> having = all;
    for (int term : search.terms()) {
      having = having.isEmpty() ? having : rows.chatsWithTermAmong(term, having);
    }
    Set<String> kept = new HashSet<>(having);
    kept.addAll(rows.chatsWithTermAmong(search.unindexed(), all));
    return headers.stream().filter(header -> kept.contains(header.id())).toList();
  }

  static List<String> inOrder(ReadModel readModel, List<String> ids, Listing list) {
    List<ListPosition> positions = new ArrayList<>();
    for (List<String> some : Lists.partition(ids, HEADERS_PER_READ)) {
      positions.addAll(
          readModel.read(
              rows ->
                  rows.headersOf(some).stream()
                      .filter(header -> list.includes(header, rows))
                      .map(ChatHeader::position)
                      .toList()));
    }
    return positions.stream().sorted(Comparator.reverseOrder()).map(ListPosition::id).toList();
  }
}
