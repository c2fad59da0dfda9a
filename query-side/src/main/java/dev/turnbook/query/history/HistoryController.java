package dev.turnbook.query.history;

import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.readmodel.HistoryRow;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
record HistoryController(HistoryQueries history) {

  @GetMapping("/conversations/{id}/history")
  @Needs(Scope.READ)
  Page<HistoryRow> history(Caller caller, @PathVariable String id, RawParameters raw) {
    return history.list(caller.workspace(), id, PageRequest.parse(raw));
  }

  @GetMapping("/audit/imports")
  @Needs(Scope.READ)
  Page<HistoryRow> imports(Caller caller, RawParameters raw) {
    return history.imports(caller.workspace(), PageRequest.parse(raw), ImportFilter.parse(raw));
  }
}
