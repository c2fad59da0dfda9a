@import dev.turnbook.quality.suites.Names
@import dev.turnbook.webapp.suites.*
@param CasePage.Model model
!{var stored = model.stored();}
!{var form = model.form();}
!{var back = model.back();}
<%-- A tab's title stays in the browser's history, and a case's name may quote its script. --%>
@template.layout(visit = model.visit(), title = stored == null ? model.title() : "Case " + stored.id().substring(0, 8), section = "Tests", style = "suites", script = "suites", content = @`
<div class="stack settings suites">
  <a class="back small" href="${SuiteLinks.suite(model.suite())}">← <bdi>${model.suite().name()}</bdi></a>
  <div class="row spread">
    <div><h1><bdi>${model.title()}</bdi></h1>@if(stored != null)<p class="muted">${SuiteWords.kind(stored.definition())}</p>@endif</div>
    <div class="row close">
      @if(back.exists())<a class="button" id="way-back" href="${back.address()}">${back.label()}</a>@endif
      @if(stored != null && model.mayChange())
        @template.settings.confirm(visit = model.visit(), id = "delete", label = "Delete", question = "Delete this case?", action = back.keptOn(SuiteLinks.testCase(model.suite(), stored) + "/delete"), content = @`Later runs leave it out. Its results stay in the earlier ones.`)
      @endif
    </div>
  </div>
  @template.settings.cause(model.problem())
  @if(model.chat() != null && model.chat().loss() != null)
    <p class="notice bad">${model.chat().loss()}, so this case can no longer be run or changed. Delete it, or write a script in its place.</p>
  @elseif(stored != null && stored.definition().assertions().isEmpty())
    <p class="notice warn">This case has no assertions, so its result stays undecided.</p>
  @endif
  @if(form.hasPersona() && !model.hasPersonaModel())
    <p class="notice warn">This case cannot run until an admin chooses <a href="${SuiteLinks.PERSONAS}">a model for personas</a>.</p>
  @endif
  @if(model.isEditable())
    <form class="stack" id="case" method="post" action="${model.action()}">
      @template.csrf(model.visit())
      <input type="hidden" name="kind" value="${form.fields().get("kind")}">
      <%-- Enter in a field presses the form's first button, which must save. --%>
      <button hidden>Save</button>
      <section class="card stack">
        <label>Name <input name="name" maxlength="${Names.MAX_LENGTH}" dir="auto" value="${form.fields().get("name")}" placeholder="Optional"></label>
        @if(model.chat() != null)
          @template.suites.chat(model)
        @elseif(form.hasPersona())
          @template.suites.personaFields(form)
        @else
          @template.suites.scriptFields(model)
        @endif
      </section>
      @template.suites.assertionFields(model)
      <div class="row"><button class="primary">Save the case</button></div>
    </form>
  @else
    @template.suites.definition(model)
  @endif
</div>
`)
