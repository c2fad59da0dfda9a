package dev.turnbook.query.history;

import dev.turnbook.query.paging.Page;
import dev.turnbook.query.readmodel.HistoryRow;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
record HistoryController(HistoryQueries history) {

  @GetMapping("/conversations/{id}/history")
  @Needs(Scope.READ)
  Page<HistoryRow> history(
      Caller caller, @PathVariable String id, @RequestParam Map<String, String> query) {
    return history.list(caller.workspace(), id, query);
  }

  @GetMapping("/audit/imports")
  @Needs(Scope.READ)
  Page<HistoryRow> imports(Caller caller, @RequestParam Map<String, String> query) {
    return history.imports(caller.workspace(), query);
  }
}
