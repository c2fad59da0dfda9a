package dev.turnbook.query.conversation;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import dev.turnbook.query.projection.PointInTimeProjector;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.failure.Refusal;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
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
  public Iterator<ConversationView> current(String workspace, ConversationFilter wanted) {
    IndexedFilter filter = IndexedFilter.of(workspace, wanted);
    FilterMatches matches = FilterMatches.all(readModel, snippets, filter);
    Iterator<List<String>> pages =
        new AbstractIterator<>() {
          @Override
          protected @Nullable List<String> computeNext() {
            return matches.hasMore()
                ? matches.next((match, rows) -> match.header().id())
                : endOfData();
          }
        };
    return views(pages, id -> readModel.read(rows -> ifMatching(id, filter, rows)));
  }

  /** The conversations that matched at a time, as they were then, in the order of their ids. */
  public Iterator<ConversationView> asOf(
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
    return views(
        pages, id -> rowsAt(workspace, id, time).flatMap(rows -> ifMatching(id, filter, rows)));
  }

  private static Iterator<ConversationView> views(
      Iterator<List<String>> pagesOfIds, Function<String, Optional<ConversationView>> reader) {
    Iterator<String> ids = Iterators.concat(Iterators.transform(pagesOfIds, List::iterator));
    return Iterators.transform(
        Iterators.filter(Iterators.transform(ids, reader::apply), Optional::isPresent),
        Optional::orElseThrow);
  }

  private Optional<ConversationView> ifMatching(String id, IndexedFilter filter, ChatRows rows) {
    return rows.header(id)
        .filter(header -> filter.matches(header, rows))
        .map(header -> windows.whole(header, rows));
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
