package dev.turnbook.quality.suites;

import dev.turnbook.application.access.keys.Grant;
import dev.turnbook.command.http.body.Body;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
record SuiteController(SuiteStore store, Suites suites, SuiteFiles files) {
  @GetMapping("/suites")
  @Needs(value = Scope.READ, or = Scope.TEST, readModel = false)
  Page<Suite> list(Caller caller) {
    return new Page<>(store.of(caller.workspace()), null);
  }

  @PostMapping("/suites")
  @ResponseStatus(HttpStatus.CREATED)
  @Needs(value = Scope.REVIEW, or = Scope.TEST)
  Suite create(Caller caller, Body body) {
    return suites.create(caller.workspace(), Suites.readName(body.json()));
  }

  @PostMapping("/suites/load")
  @Needs(value = Scope.REVIEW, or = Scope.TEST)
  SuiteFiles.Loaded load(Grant grant, RawParameters raw, Body body) {
    return files.load(grant, SuiteFile.read(body.json()), raw.flag("prune").orElse(false));
  }

  @GetMapping("/suites/{id}")
  @Needs(value = Scope.READ, or = Scope.TEST, readModel = false)
  Suite read(Caller caller, @PathVariable String id) {
    return find(caller, id);
  }

  @PatchMapping("/suites/{id}")
  @Needs(Scope.REVIEW)
  Suite rename(Caller caller, @PathVariable String id, Body body) {
    return suites.rename(find(caller, id), Suites.readName(body.json()));
  }

  @DeleteMapping("/suites/{id}")
  @Needs(Scope.REVIEW)
  Suite delete(Caller caller, @PathVariable String id) {
    return suites.delete(find(caller, id));
  }

  @GetMapping("/suites/{id}/file")
  @Needs(value = Scope.READ, or = Scope.TEST)
  SuiteFile file(Caller caller, @PathVariable String id, RawParameters raw) {
    return files.write(find(caller, id), raw.flag("asScripts").orElse(false));
  }

  @GetMapping("/suites/{id}/cases")
  @Needs(value = Scope.READ, or = Scope.TEST, readModel = false)
  Page<TestCase> cases(Caller caller, @PathVariable String id) {
    return new Page<>(store.cases(find(caller, id)), null);
  }

  @PostMapping("/suites/{id}/cases")
  @ResponseStatus(HttpStatus.CREATED)
  @Needs(Scope.REVIEW)
  TestCase addCase(Caller caller, @PathVariable String id, Body body) {
    return suites.addCase(find(caller, id), CaseRequest.read(body.json()));
  }

  @PutMapping("/suites/{id}/cases/{caseId}")
  @Needs(Scope.REVIEW)
  TestCase replaceCase(
      Caller caller, @PathVariable String id, @PathVariable String caseId, Body body) {
    return suites.replaceCase(find(caller, id), caseId, CaseRequest.read(body.json()));
  }

  @DeleteMapping("/suites/{id}/cases/{caseId}")
  @Needs(Scope.REVIEW)
  TestCase deleteCase(Caller caller, @PathVariable String id, @PathVariable String caseId) {
    return suites.deleteCase(find(caller, id), caseId);
  }

  private Suite find(Caller caller, String id) {
    return store.require(caller.workspace(), id);
  }
}
