package dev.turnbook.command.testtrace.registration;

import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.ExternalIds;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
record TestRegistrationController(TestRegistry registry) {

  record Registered(String id) {}

  @PutMapping("/tests/{id}")
  @Needs(Scope.INGEST)
  Registered register(Caller caller, @PathVariable String id) {
    registry.register(caller, ExternalIds.require("id", id));
    return new Registered(id);
  }

  @DeleteMapping("/tests/{id}")
  @Needs(Scope.ADMIN)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void lift(Caller caller, @PathVariable String id) {
    registry.lift(caller, id);
  }
}
