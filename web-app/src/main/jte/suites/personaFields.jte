@import dev.turnbook.quality.suites.CaseRequest
@import dev.turnbook.quality.suites.Persona
@import dev.turnbook.webapp.suites.*
@param CaseForm form
!{var fields = form.fields();}
<fieldset class="stack close personas">
  <legend>Persona</legend>
  @for(var persona : Persona.values())
    <label><input type="radio" name="persona" value="${persona.label()}" checked="${fields.get("persona").equals(persona.label())}"><span><strong>${persona.label()}</strong> <span class="muted">${persona.description()}</span></span></label>
  @endfor
  <label><input type="radio" name="persona" value="${CaseForm.OWN_PERSONA}" checked="${fields.get("persona").equals(CaseForm.OWN_PERSONA)}"><strong>One that I describe</strong></label>
  <label class="description">Description @template.suites.textarea(name = "description", text = fields.get("description"))</label>
</fieldset>
<label>Goal
  @template.suites.textarea(name = "goal", text = fields.get("goal"), required = true)
  <small>What this user wants, with the facts that they know, such as an order's number.</small>
</label>
<label>Most messages <input type="number" name="maxTurns" required min="1" max="${CaseRequest.MAX_PERSONA_TURNS}" value="${fields.get("maxTurns")}"></label>
