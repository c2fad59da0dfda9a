package dev.turnbook.webapp.suites.personas;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.models.Models;
import dev.turnbook.quality.suites.PersonaModels;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.json.Json;
import dev.turnbook.webapp.issues.ModelForm;
import dev.turnbook.webapp.page.Draft;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.KeepsTyped;
import dev.turnbook.webapp.page.Notices;
import dev.turnbook.webapp.page.PageQuery;
import dev.turnbook.webapp.page.TypedValues;
import dev.turnbook.webapp.suites.SuiteLinks;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lists the built-in personas, and lets an admin choose the model that plays them. */
@RestController
public record PersonasPage(PersonaModels personas, Models models) {
  private static final String PATH = SuiteLinks.PERSONAS;
  private static final String USUAL_TOKENS = "1000000";

  /** {@code chosen} is absent while no model plays them. */
  public record Model(
      SignedInSession visit,
      PersonaModels.@Nullable Chosen chosen,
      long tokensToday,
      ModelForm form) {}

  @GetMapping(PATH)
  @Needs(value = Scope.READ, readModel = false)
  @Needs.Unlogged
  ResponseEntity<byte[]> show(SignedInSession visit, Draft draft) {
    PageQuery current =
        personas
            .of(visit.workspace())
            .map(
                chosen ->
                    PageQuery.NONE
                        .with("integration", chosen.integration())
                        .with("model", chosen.model())
                        .with("dailyTokens", Integer.toString(chosen.dailyTokens())))
            .orElse(PageQuery.NONE.with("dailyTokens", USUAL_TOKENS));
    return Html.page("suites/personas", model(visit, draft.or(current), null));
  }

  @PostMapping(PATH)
  @KeepsTyped({"integration", "model", "dailyTokens"})
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> choose(SignedInSession visit, RawParameters raw) {
    PageQuery typed = PageQuery.of(raw);
    Map<String, Object> json =
        Map.of(
            "integration", typed.get("integration"),
            "model", typed.get("model"),
            "dailyTokens", TypedValues.number(typed.get("dailyTokens")));
    try {
      PersonaModels.Chosen chosen = PersonaModels.Chosen.read(Json.OWN.writeValueAsBytes(json));
      personas.choose(visit.caller(), chosen);
      return Notices.done(PATH, "%s now plays the personas.".formatted(chosen.model()));
    } catch (Refusal refusal) {
      return Html.page(
          refusal.reason().status(),
          "suites/personas",
          model(visit, typed, ModelForm.explain(refusal)));
    }
  }

  @PostMapping(PATH + "/remove")
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> remove(SignedInSession visit) {
    personas.remove(visit.caller());
    return Notices.done(PATH, "No model plays the personas any more.");
  }

  private Model model(SignedInSession visit, PageQuery typed, @Nullable String problem) {
    String workspace = visit.workspace();
    return new Model(
        visit,
        personas.of(workspace).orElse(null),
        personas.usedToday(workspace),
        new ModelForm(visit.isAdmin() ? models.connections(workspace) : List.of(), typed, problem));
  }
}
