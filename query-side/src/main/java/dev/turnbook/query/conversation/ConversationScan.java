package dev.turnbook.query.conversation;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import dev.turnbook.query.projection.PointInTimeProjector;
import dev.turnbook.query.readmodel.BackgroundList;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.shared.failure.Refusal;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Reads every conversation that the list's filters match, exactly once. Each is read on its own, so
 * a slow reader holds no snapshot open.
 */
@Component
public record ConversationScan(
    ReadModel readModel, PointInTimeProjector past, WindowReader windows, SnippetFinder snippets) {
  private static final int PAGE = 200;

  /** The conversations that match now, each as it is when the iterator reaches it. */
  public Iterator<ScannedConversation> current(String workspace, ConversationFilter wanted) {
    IndexedFilter filter = IndexedFilter.of(workspace, wanted);
    return scanned(matching(filter), id -> readModel.read(rows -> ifMatching(id, filter, rows)));
  }

  /** Those of some conversations that match, each as it is when the iterator reaches it. */
  public Iterator<ScannedConversation> among(
      String workspace, ConversationFilter wanted, List<String> ids) {
    IndexedFilter filter = IndexedFilter.of(workspace, wanted);
    // A header cannot tell whether its chat has a search's words.
    Iterator<List<String>> pages =
        filter.search() == null ? Iterators.singletonIterator(ids) : onlyOf(ids, matching(filter));
    return scanned(pages, id -> readModel.read(rows -> ifMatching(id, filter, rows)));
  }

  private static Iterator<List<String>> onlyOf(List<String> ids, Iterator<List<String>> pages) {
    Set<String> wanted = Set.copyOf(ids);
    return Iterators.transform(pages, page -> page.stream().filter(wanted::contains).toList());
  }

  private Iterator<List<String>> matching(IndexedFilter filter) {
    FilterMatches matches = FilterMatches.all(readModel, snippets, filter);
    return new AbstractIterator<>() {
      @Override
      protected @Nullable List<String> computeNext() {
        return matches.hasMore() ? matches.next((match, rows) -> match.header().id()) : endOfData();
      }
    };
  }

  /** The conversations that matched at a time, as they were then, in the order of their ids. */
  public Iterator<ScannedConversation> asOf(
      String workspace, ConversationFilter wanted, Instant time) {
    if (wanted.search() != null) {
      throw Refusal.invalid("q searches today's messages, so it cannot be given with asOf");
    }
    IndexedFilter filter = IndexedFilter.of(workspace, wanted);
    Iterator<List<String>> pages =
        Stream.iterate(
                chatsAfter(""), ids -> !ids.isEmpty(), ids -> chatsAfter(ids.get(ids.size() - 1)))
            .map(ids -> ofWorkspace(workspace, ids))
            .iterator();
    return scanned(
        pages, id -> rowsAt(workspace, id, time).flatMap(rows -> ifMatching(id, filter, rows)));
  }

  private static Iterator<ScannedConversation> scanned(
      Iterator<List<String>> pagesOfIds, Function<String, Optional<ScannedConversation>> reader) {
    Iterator<String> ids = Iterators.concat(Iterators.transform(pagesOfIds, List::iterator));
    return Iterators.transform(
        Iterators.filter(Iterators.transform(ids, reader::apply), Optional::isPresent),
        Optional::orElseThrow);
  }

  private Optional<ScannedConversation> ifMatching(String id, IndexedFilter filter, ChatRows rows) {
    return rows.header(id)
        .filter(header -> filter.matches(header, rows))
        .map(
            header ->
                new ScannedConversation(
                    windows.whole(header, rows),
                    Maps.uniqueIndex(rows.traces(id), TraceRow::traceId),
                    BackgroundList.read(rows, id),
                    windows.prices().of(header.workspace())));
  }

  /** Includes the chats that are no conversation today. */
  private List<String> chatsAfter(String id) {
    return readModel.read(rows -> rows.chats(id, PAGE));
  }

  private List<String> ofWorkspace(String workspace, List<String> ids) {
    return readModel.read(
        rows -> ids.stream().filter(id -> rows.headerIn(workspace, id).isPresent()).toList());
  }

  /** Empty for a chat that was erased since. */
  private Optional<ChatRows> rowsAt(String workspace, String id, Instant time) {
    try {
      return past.of(workspace, id, stamp -> !stamp.at().isAfter(time));
    } catch (Refusal refusal) {
      if (refusal.reason() != Refusal.Reason.ERASED) {
        throw refusal;
      }
      return Optional.empty();
    }
  }
}
