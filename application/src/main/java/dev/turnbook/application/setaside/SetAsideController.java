package dev.turnbook.application.setaside;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.SetAside;
import dev.turnbook.shared.failure.SetAsideWork;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import java.util.Comparator;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows the operator the work that failed on its own, and retries it. */
@RestController
record SetAsideController(List<SetAsideWork> stages) {

  record Listing(@JsonUnwrapped Page<SetAside> page, int total) {}

  record Retried(int retried) {}

  @GetMapping("/set-aside")
  @Needs(Scope.OPERATOR)
  Listing list(RawParameters raw) {
    Paging paging = new Paging("set-aside", PageRequest.parse(raw));
    List<SetAside> all = stages.stream().flatMap(stage -> stage.listSetAside().stream()).toList();
    List<SetAside> rest =
        all.stream()
            .filter(item -> item.id().compareTo(paging.after().orElse("")) > 0)
            .sorted(Comparator.comparing(SetAside::id))
            .toList();
    return new Listing(paging.page(rest, SetAside::id), all.size());
  }

  @PostMapping("/set-aside/retry")
  @Needs(Scope.OPERATOR)
  Retried retry() {
    return new Retried(stages.stream().mapToInt(SetAsideWork::retrySetAside).sum());
  }
}
