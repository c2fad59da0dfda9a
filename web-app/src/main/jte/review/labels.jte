@param dev.turnbook.webapp.review.LabelsPage.Model model
@template.settings.frame(visit = model.visit(), tab = "Labels", content = @`
<p class="muted">Reviewers choose from these sets, and the first nine choices have the number keys. A choice is given as a score with its set's name. Changing a set leaves the scores that were given as they are.</p>
@template.settings.cause(model.error())
@for(var form : model.forms())
  <form class="card stack" method="post" action="/app/settings/labels">
    @template.csrf(model.visit())
    <input type="hidden" name="was" value="${form.get("was")}">
    <h2>@if(form.has("was"))${form.get("was")}@if(model.inForce().builtIn()) <span class="badge">Built in</span>@endif @else Add a set @endif</h2>
    <div class="pair">
      <label>Name <input name="name" value="${form.get("name")}" required><small>Such as tone.</small></label>
      <label>Choices <textarea name="choices" rows="4" required>${form.get("choices")}</textarea><small>One on each line. For a value, write polite = 1.</small></label>
    </div>
    <div class="row">
      <button class="${form.has("was") ? null : "primary"}">${form.has("was") ? "Save" : "Add the set"}</button>
      @if(form.has("was") && !model.inForce().builtIn())<button class="quiet" formaction="/app/settings/labels/remove" formnovalidate>Remove</button>@endif
    </div>
  </form>
@endfor
`)
