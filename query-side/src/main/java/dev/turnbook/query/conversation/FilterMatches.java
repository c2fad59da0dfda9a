package dev.turnbook.query.conversation;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.turnbook.query.conversation.search.SearchQuery;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.ListPosition;
import dev.turnbook.query.readmodel.ReadModel;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Walks the conversations that a filter finds, newest start first, in short snapshots. */
public final class FilterMatches {
  static final int HEADERS_PER_READ = 64;

  private final ReadModel readModel;
  private final SnippetFinder snippets;
  private final IndexedFilter filter;
  private final @Nullable Iterator<String> candidates;
  private Listing rest;
  private boolean ended;

  private FilterMatches(
      ReadModel readModel,
      SnippetFinder snippets,
      Listing list,
      @Nullable Iterator<String> candidates) {
    this.snippets = snippets;
    this.readModel = readModel;
    this.filter = list.filter();
    this.candidates = candidates;
    this.rest = list;
  }

  /**
   * For an answer that needs every match. The ids are chosen now and read later, so each
   * conversation comes once even if its start moves. One that no longer matches is left out.
   */
  public static FilterMatches all(
      ReadModel readModel, SnippetFinder snippets, IndexedFilter filter) {
    Listing list = Listing.of(filter, Optional.empty());
    return new FilterMatches(
        readModel,
        snippets,
        list,
        ofRareTerms(readModel, list).orElseGet(() -> readModel.read(list::candidateIds)));
  }

  /** Those of some conversations that the filter finds. */
  public static FilterMatches among(
      ReadModel readModel, SnippetFinder snippets, IndexedFilter filter, List<String> ids) {
    return new FilterMatches(
        readModel, snippets, Listing.of(filter, Optional.empty()), ids.iterator());
  }

  /** For one page of a list, at a cost that does not grow with the rest of the list. */
  static FilterMatches after(
      ReadModel readModel,
      SnippetFinder snippets,
      IndexedFilter filter,
      Optional<ListPosition> position) {
    Listing list = Listing.of(filter, position);
    return new FilterMatches(readModel, snippets, list, ofRareTerms(readModel, list).orElse(null));
  }

  public boolean hasMore() {
    return !ended;
  }

  /**
   * The next few matches, or none although more follow. The reader sees the snapshot that found the
   * match, and may be run again, so it must change nothing.
   */
  public <T> List<T> next(BiFunction<FilterMatch, ChatRows, T> reader) {
    return next((header, rows) -> true, reader);
  }

  /** The same, but a header that is not {@code wanted} is passed over before any text is read. */
  <T> List<T> next(
      BiPredicate<ChatHeader, ChatRows> wanted, BiFunction<FilterMatch, ChatRows, T> reader) {
    if (candidates == null) {
      Step<T> step =
          readModel.read(rows -> step(rest.indexed(rows, HEADERS_PER_READ), rows, wanted, reader));
      ended = step.headers.size() < HEADERS_PER_READ;
      step.headers.forEach(header -> rest = rest.after(header));
      return step.found;
    }
    List<String> ids = Lists.newArrayList(Iterators.limit(candidates, HEADERS_PER_READ));
    ended = !candidates.hasNext();
    return readModel.read(rows -> step(inOrder(ids, rows), rows, wanted, reader)).found;
  }

  private record Step<T>(List<ChatHeader> headers, List<T> found) {}

  private static Optional<Iterator<String>> ofRareTerms(ReadModel readModel, Listing list) {
    return Optional.ofNullable(list.filter().search())
        .flatMap(search -> SearchCandidates.ofRareTerms(readModel, search, list))
        .or(
            () ->
                !TurnCandidates.canNarrow(list.filter())
                    ? Optional.empty()
                    : readModel
                        .read(rows -> TurnCandidates.of(rows, list))
                        .map(ids -> SearchCandidates.inOrder(readModel, ids, list)))
        .map(List::iterator);
  }

  private static List<ChatHeader> inOrder(List<String> ids, ReadModel.Rows rows) {
    return rows.headersOf(ids).stream().sorted(Listing.NEWEST_FIRST).toList();
  }

  private <T> Step<T> step(
      List<ChatHeader> headers,
      ReadModel.Rows rows,
      BiPredicate<ChatHeader, ChatRows> wanted,
      BiFunction<FilterMatch, ChatRows, T> reader) {
    SearchQuery search = filter.search();
    List<T> found = new ArrayList<>();
    List<ChatHeader> inRange =
        headers.stream()
            .filter(header -> rest.includes(header, rows))
            .filter(header -> wanted.test(header, rows) && filter.score().matches(header, rows))
            .toList();
    if (search == null) {
      inRange.forEach(header -> found.add(reader.apply(new FilterMatch(header, null), rows)));
    } else {
      for (ChatHeader header : SearchCandidates.among(inRange, search, rows)) {
        snippets
            .find(search, header, rows)
            .ifPresent(snippet -> found.add(reader.apply(new FilterMatch(header, snippet), rows)));
      }
    }
    return new Step<>(headers, found);
  }
}
