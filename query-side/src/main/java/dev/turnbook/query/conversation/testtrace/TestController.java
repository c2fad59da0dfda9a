package dev.turnbook.query.conversation.testtrace;

import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.readmodel.TestRow;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
record TestController(TestQueries tests) {

  @GetMapping("/tests")
  @Needs(Scope.READ)
  Page<TestRow> list(Caller caller, RawParameters raw) {
    return tests.list(caller.workspace(), PageRequest.parse(raw));
  }

  @GetMapping("/tests/{id}")
  @Needs(Scope.READ)
  TestQueries.TestView get(Caller caller, @PathVariable String id) {
    return tests.get(caller.workspace(), id);
  }
}
