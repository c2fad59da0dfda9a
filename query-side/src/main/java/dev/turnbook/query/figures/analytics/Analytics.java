package dev.turnbook.query.figures.analytics;

import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.FilterMatches;
import dev.turnbook.query.readmodel.Facets;
import dev.turnbook.query.readmodel.ReadModel;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Adds up a workspace's conversations. */
@Component
public record Analytics(ReadModel readModel) {

  /** Takes the list's filters, and {@code by}. */
  public Analysis.Result analyse(String workspace, Map<String, String> query) {
    Grouping grouping = Grouping.parse(query.getOrDefault("by", "day"));
    Analysis analysis = new Analysis(grouping);
    Facets facets = new Facets(workspace);
    FilterMatches conversations =
        FilterMatches.all(readModel, ConversationFilter.parse(facets, query));
    // A framework that cannot be read at all makes no conversations.
    Optional<FilterMatches> unlisted =
        grouping.kind() == Grouping.Kind.FRAMEWORK
            ? Optional.of(
                FilterMatches.all(readModel, ConversationFilter.parse(facets.unlisted(), query)))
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
