package dev.turnbook.query.analytics;

import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.Matches;
import dev.turnbook.query.model.Facets;
import dev.turnbook.query.model.ReadModel;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class AnalyticsController {
  private final ReadModel readModel;

  AnalyticsController(ReadModel readModel) {
    this.readModel = readModel;
  }

  @GetMapping("/analytics")
  @Needs(Scope.READ)
  Analysis.Result get(Caller caller, @RequestParam Map<String, String> query) {
    Grouping grouping = Grouping.parse(query.getOrDefault("by", "day"));
    Analysis analysis = new Analysis(grouping);
    Facets facets = new Facets(caller.workspace());
    walk(ConversationFilter.parse(facets, query), analysis, analysis::add);
    // A framework that cannot be read at all makes no conversations.
    if (grouping.kind() == Grouping.Kind.FRAMEWORK) {
      walk(ConversationFilter.parse(facets.unlisted(), query), analysis, analysis::addIfWordless);
    }
    return analysis.result();
  }

  private void walk(ConversationFilter filter, Analysis analysis, Consumer<Analysis.Input> add) {
    Matches matches = new Matches(readModel, filter, Optional.empty());
    while (matches.hasMore()) {
      matches.next(analysis::read).forEach(add);
    }
  }
}
