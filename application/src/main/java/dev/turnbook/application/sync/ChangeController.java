package dev.turnbook.application.sync;

import dev.turnbook.query.history.feed.Change;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record ChangeController(FeedReader feed) {
  @GetMapping("/changes")
  @Needs(Scope.READ)
  Page<Change> changes(Caller caller, RawParameters raw) {
    return feed.page(caller.workspace(), PageRequest.parse(raw));
  }
}
