package dev.turnbook.application.rebuild;

import dev.turnbook.application.rebuild.RebuildReports.Rebuild;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
record RebuildController(Rebuilds rebuilds, RebuildReports reports) {

  @PostMapping("/rebuilds")
  @Needs(Scope.OPERATOR)
  @ResponseStatus(HttpStatus.ACCEPTED)
  Rebuild start() {
    return get(rebuilds.start());
  }

  @GetMapping("/rebuilds")
  @Needs(Scope.OPERATOR)
  Page<Rebuild> list() {
    return new Page<>(reports.all(), null);
  }

  @GetMapping("/rebuilds/{id}")
  @Needs(Scope.OPERATOR)
  Rebuild get(@PathVariable String id) {
    return reports.get(id);
  }

  @GetMapping("/rebuilds/{id}/changes")
  @Needs(Scope.OPERATOR)
  Page<GenerationRegistry.Change> changes(@PathVariable String id, RawParameters raw) {
    return reports.changes(rebuilds.get(id).id(), PageRequest.parse(raw));
  }

  @PostMapping("/rebuilds/{id}/switch")
  @Needs(Scope.OPERATOR)
  Rebuild switchTo(@PathVariable String id) throws InterruptedException {
    rebuilds.switchTo(id);
    return get(id);
  }

  @PostMapping("/rebuilds/{id}/rollback")
  @Needs(Scope.OPERATOR)
  Rebuild rollBack(@PathVariable String id) throws InterruptedException {
    return get(rebuilds.rollBack(id));
  }

  @DeleteMapping("/rebuilds/{id}")
  @Needs(Scope.OPERATOR)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void drop(@PathVariable String id) {
    rebuilds.drop(id);
  }
}
