package dev.turnbook.quality.suites;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.turnbook.command.http.body.Body;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record PersonaController(PersonaModels models) {
  record BuiltIn(String name, String description) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Personas(List<BuiltIn> builtIn, PersonaModels.@Nullable Chosen model, long tokensToday) {}

  @GetMapping("/personas")
  @Needs(value = Scope.READ, or = Scope.TEST, readModel = false)
  Personas read(Caller caller) {
    return new Personas(
        Stream.of(Persona.values())
            .map(each -> new BuiltIn(each.label(), each.description()))
            .toList(),
        models.of(caller.workspace()).orElse(null),
        models.usedToday(caller.workspace()));
  }

  @PutMapping("/personas/model")
  @Needs(Scope.ADMIN)
  Personas choose(Caller caller, Body body) {
    models.choose(caller, PersonaModels.Chosen.read(body.json()));
    return read(caller);
  }

  @DeleteMapping("/personas/model")
  @Needs(Scope.ADMIN)
  Personas remove(Caller caller) {
    models.remove(caller);
    return read(caller);
  }
}
