package dev.turnbook.query.figures.analytics;

import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.FilterMatches;
import dev.turnbook.query.conversation.IndexedFilter;
import dev.turnbook.query.readmodel.Facets;
import dev.turnbook.query.readmodel.ReadModel;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Adds up a workspace's conversations. */
@Component
public record Analytics(ReadModel readModel) {

  public Analysis.Result analyse(String workspace, GroupBy by, ConversationFilter filter) {
    Analysis analysis = new Analysis(new Grouping(by));
    Facets facets = new Facets(workspace);
    FilterMatches conversations = FilterMatches.all(readModel, IndexedFilter.of(facets, filter));
    // A framework that cannot be read at all makes no conversations.
    Optional<FilterMatches> unlisted =
        by.kind() == GroupBy.Kind.FRAMEWORK
            ? Optional.of(FilterMatches.all(readModel, IndexedFilter.of(facets.unlisted(), filter)))
            : Optional.empty();
    walk(conversations, analysis, analysis::add);
    unlisted.ifPresent(chats -> walk(chats, analysis, analysis::addIfWordless));
    return analysis.result();
  }

  private static void walk(FilterMatches matches, Analysis analysis, Consumer<Analysis.Input> add) {
    while (matches.hasMore()) {
      matches.next(analysis::read).forEach(add);
    }
  }
}
