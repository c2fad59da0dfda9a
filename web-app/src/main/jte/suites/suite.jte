@import dev.turnbook.quality.suites.Names
@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.page.Links
@import dev.turnbook.webapp.suites.*
@param SuitePage.Model model
!{var suite = model.suite();}
!{var path = SuiteLinks.suite(suite);}
@template.layout(visit = model.visit(), title = "Suite " + suite.name(), section = "Tests", style = "suites", script = "suites", content = @`
<div class="stack settings suites">
  <a class="back small" href="${SuiteLinks.LIST}">← Tests</a>
  <h1><bdi>${suite.name()}</bdi></h1>
  <div class="row close">
    <a class="button" href="${path}/file" download>Download</a>
    @if(model.mayChange())
      @template.settings.confirm(visit = model.visit(), id = "delete", label = "Delete", question = "Delete this suite?", action = path + "/delete", content = @`This deletes its ${Formats.count(suite.cases(), "case")} and all its runs for good. The conversations stay.`)
      <details class="renaming" open="${model.typedName() != null}">
        <summary class="button">Rename…</summary>
        <form class="stack close" method="post" action="${path}">
          @template.csrf(model.visit())
          @template.settings.cause(model.problem())
          <label>Name <input name="name" required maxlength="${Names.MAX_LENGTH}" dir="auto" value="${model.typedName() == null ? suite.name() : model.typedName()}"></label>
          <div class="row"><button class="primary">Save the name</button></div>
        </form>
      </details>
    @endif
  </div>
  @if(suite.cases() > 0)
    <section class="card stack close">
      <h2>Run it</h2>
      <%-- The id, since a name may mean something to a shell. --%>
      @template.settings.copy(@`./turnbook test ${suite.id()} --url ${Links.serverUrl()} --agent http://localhost:8000/chat`)
      <p class="muted small">Put in your agent's address, and set <code>TURNBOOK_KEY</code> to a key with the scope <code>test</code>.</p>
    </section>
  @endif
  @if(!model.runs().isEmpty() || model.latestRuns() != null)@template.suites.runs(model)@endif
  @template.suites.cases(model)
</div>
`)
