package dev.turnbook.query.figures.stats;

import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.WorkspaceTotals;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.payload.ContentReader;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record StatsController(ReadModel readModel, ContentReader content) {

  record Stats(long conversations, long turns, long spans, long heldSpans) {}

  @GetMapping("/stats")
  @Needs(Scope.READ)
  Stats get(Caller caller) {
    WorkspaceTotals totals = readModel.read(rows -> rows.totals(caller.workspace()));
    return new Stats(
        totals.conversations(),
        totals.turns(),
        totals.spans(),
        content.heldSpans(caller.workspace()));
  }
}
