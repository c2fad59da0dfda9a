package dev.turnbook.quality.trials;

import dev.turnbook.quality.review.PassOrFail;
import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.FilterMatches;
import dev.turnbook.query.conversation.IndexedFilter;
import dev.turnbook.query.conversation.ScoreFilter;
import dev.turnbook.query.conversation.SnippetFinder;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.ReadModel;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import org.springframework.stereotype.Component;

/** Chooses a trial's conversations: the reviewed ones first, and of either kind the newest. */
@Component
record TrialChats(ReadModel readModel, SnippetFinder snippets) {

  /** {@code reviewed} counts those of the ids that have a reviewer's score. */
  record Chosen(List<String> ids, int reviewed) {}

  Chosen choose(String workspace, TrialRequest request) {
    Set<String> ids = new LinkedHashSet<>();
    ConversationFilter filter = request.filter();
    String name = request.compareWith();
    if (name != null) {
      fill(
          ids,
          request.limit(),
          IndexedFilter.of(workspace, narrowed(filter, name)),
          (chat, rows) -> !PassOrFail.reviews(ChatScores.of(chat, rows), name).isEmpty());
    }
    int reviewed = ids.size();
    fill(ids, request.limit(), IndexedFilter.of(workspace, filter), (chat, rows) -> true);
    return new Chosen(List.copyOf(ids), reviewed);
  }

  /** A filter has room for one score's name. Where that is free, the index finds the reviewed. */
  private static ConversationFilter narrowed(ConversationFilter filter, String name) {
    return filter.score().equals(ScoreFilter.ANY)
        ? filter.with(new ScoreFilter(name, null, null, null, List.of(), List.of()))
        : filter;
  }

  private void fill(
      Set<String> ids, int limit, IndexedFilter filter, BiPredicate<ChatHeader, ChatRows> wanted) {
    FilterMatches matches = FilterMatches.all(readModel, snippets, filter);
    while (ids.size() < limit && matches.hasMore()) {
      for (Optional<ChatHeader> chat :
          matches.next(
              (match, rows) ->
                  Optional.of(match.header()).filter(each -> wanted.test(each, rows)))) {
        if (chat.isPresent() && ids.size() < limit) {
          ids.add(chat.get().id());
        }
      }
    }
  }
}
