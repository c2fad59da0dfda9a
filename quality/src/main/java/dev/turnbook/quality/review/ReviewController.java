package dev.turnbook.quality.review;

import dev.turnbook.command.http.body.Body;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record ReviewController(LabelSets labels, Agreements agreements) {
  @GetMapping("/labels")
  @Needs(value = Scope.READ, readModel = false)
  @Needs.Unlogged
  LabelSets.InForce labels(Caller caller) {
    return labels.of(caller.workspace());
  }

  @PutMapping("/labels")
  @Needs(Scope.ADMIN)
  LabelSets.InForce replaceLabels(Caller caller, Body body) {
    // builtIn is ignored, so that an answer can be edited and sent back.
    JsonBody request = JsonBody.read(body, "sets", "builtIn");
    if (!request.has("sets")) {
      throw Refusal.invalid("sets is missing; give an empty array for the built-in set");
    }
    List<LabelSet> sets =
        request.objects("sets", "name", "choices").stream().map(LabelSet::read).toList();
    return labels.change(caller, before -> sets);
  }

  @GetMapping("/agreement")
  @Needs(Scope.READ)
  Agreements.Report agreement(Caller caller, RawParameters raw) {
    return agreements.of(
        caller.workspace(), AgreementQuery.parse(raw, ConversationFilter.parse(raw), caller));
  }
}
