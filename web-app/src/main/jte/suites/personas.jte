@import dev.turnbook.quality.suites.Persona
@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.suites.SuiteLinks
@param dev.turnbook.webapp.suites.personas.PersonasPage.Model model
!{var chosen = model.chosen();}
!{var form = model.form();}
@template.layout(visit = model.visit(), title = "Personas", section = "Tests", style = "issues", content = @`
<div class="stack issue">
  <a class="back small" href="${SuiteLinks.LIST}">← Tests</a>
  <div><h1>Personas</h1><p class="muted">In a case with a persona, a model plays a user who has a goal, and answers whatever your agent says.</p></div>
  <section class="card stack analysis">
    <h2>The model that plays them</h2>
    @if(chosen == null)
      <p>None is chosen, so cases with a persona cannot run.@if(!model.visit().isAdmin()) An admin can choose one.@endif</p>
    @else
      <p><strong><bdi>${chosen.model()}</bdi></strong> has used ${Formats.number(model.tokensToday())} of ${Formats.number(chosen.dailyTokens())} tokens today.</p>
    @endif
    @if(!form.connections().isEmpty())
      <form class="stack" method="post" action="${SuiteLinks.PERSONAS}">
        @template.csrf(model.visit())
        @template.issues.modelFields(form)
        <div class="model-fields"><label>Tokens a day <input type="number" name="dailyTokens" required value="${form.typed().get("dailyTokens")}"></label></div>
        <p class="muted small">During a run, this model gets a case's persona and goal, and the replies of your agent.</p>
        <div class="row"><button class="primary">Use this model</button></div>
      </form>
    @elseif(model.visit().isAdmin())
      @template.settings.cause(form.problem())
      <p class="muted small">First <a href="/app/settings/integrations">connect a model</a>.</p>
    @endif
    @if(chosen != null && model.visit().isAdmin())
      <form method="post" action="${SuiteLinks.PERSONAS}/remove">@template.csrf(model.visit())<button class="danger">Use no model</button></form>
    @endif
  </section>
  <section class="card stack">
    <h2>Built in</h2>
    <ul class="lines">
      @for(var persona : Persona.values())<li><strong>${persona.label()}</strong><p class="muted">${persona.description()}</p></li>@endfor
    </ul>
    <p class="muted small">A case can also describe a persona of its own.</p>
  </section>
</div>
`)
