package dev.turnbook.query.conversation;

import com.google.common.collect.Lists;
import dev.turnbook.query.conversation.search.SearchQuery;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatHeaderQuery;
import dev.turnbook.query.readmodel.Facets;
import dev.turnbook.query.readmodel.ListPosition;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.SearchRows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Narrows a search down with the index, before any text is read. */
final class SearchCandidates {
  /** A term in fewer passages than this is rare. Past it, walking the list fills a page sooner. */
  private static final int RARE = 10_000;

  private static final int HEADERS_PER_READ = 500;

  private static final Pattern CONVERSATION_ID = Pattern.compile("[0-9a-f]{32}");

  private SearchCandidates() {}

  /**
   * The ids that the search's rare terms leave, and that of the chat which it names, in the list's
   * order. Empty when no term is rare.
   */
  static Optional<List<String>> ofRareTerms(ReadModel readModel, SearchQuery search, Listing list) {
    if (search.phrases().isEmpty()) {
      return Optional.of(inOrder(readModel, named(readModel, search, list), list));
    }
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
    ids.addAll(named(readModel, search, list));
    return unindexed.size() < RARE
        ? Optional.of(inOrder(readModel, List.copyOf(ids), list))
        : Optional.empty();
  }

  /** The chats that may have the whole search as their conversation id or chat id. */
  private static List<String> named(ReadModel readModel, SearchQuery search, Listing list) {
    String facet = new Facets(list.filter().workspace()).externalId(search.asId());
    var query = new ChatHeaderQuery(List.of(facet), Long.MIN_VALUE, list.before(), 1);
    Stream<String> conversationId =
        Stream.of(search.asId().toLowerCase(Locale.ROOT))
            .filter(CONVERSATION_ID.asMatchPredicate());
    return Stream.concat(
            conversationId,
            readModel.read(rows -> rows.headers(query)).stream().map(ChatHeader::id))
        .toList();
  }

  /** The headers of the chats that have every term, text that is not indexed, or the id. */
  static List<ChatHeader> among(List<ChatHeader> headers, SearchQuery search, SearchRows rows) {
    Set<String> all = headers.stream().map(ChatHeader::id).collect(Collectors.toSet());
    Set<String> having = all;
    for (int term : search.terms()) {
      having = having.isEmpty() ? having : rows.chatsWithTermAmong(term, having);
    }
    Set<String> kept = new HashSet<>(having);
    kept.addAll(rows.chatsWithTermAmong(search.unindexed(), all));
    return headers.stream()
        .filter(
            header -> kept.contains(header.id()) || SnippetFinder.ofId(search, header).isPresent())
        .toList();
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
