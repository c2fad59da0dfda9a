@import dev.turnbook.quality.suites.Names
@import dev.turnbook.webapp.page.FormStamps
@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.runs.RunLinks
@import dev.turnbook.webapp.suites.*
@param SuitesPage.Model model
@template.layout(visit = model.visit(), title = "Tests", section = "Tests", style = "suites", script = "suites", content = @`
<div class="stack settings suites">
  <div class="row spread">
    <div><h1>Tests</h1><p class="muted">Suites of chats that your agent must get right.</p></div>
    <a class="button" href="${SuiteLinks.PERSONAS}">Personas</a>
  </div>
  @if(model.suites().total() == 0)
    <div class="card empty">
      <h2>Turn a bad chat into a test</h2>
      <ol class="loop">
        <li>Open a <a href="/app/conversations">chat</a> or an <a href="/app/issues">issue</a>, press <strong>Add to a suite</strong>, and say what must hold.</li>
        <li>Run <code>./turnbook test</code> where your agent runs. The case fails while the fault is there.</li>
        <li>Fix the agent, run it again and compare. In CI, it keeps the fault from coming back.</li>
      </ol>
      @if(!model.mayChange())<p class="small">Making a suite needs the scope <code>review</code>.</p>@endif
    </div>
  @else
    <ul class="card listed">
      @for(var suite : model.suites().items())
        !{var run = model.latestRuns().get(suite);}
        <li class="row spread">
          <div class="row"><a class="name" href="${SuiteLinks.suite(suite)}"><bdi>${suite.name()}</bdi></a><span class="muted small">${Formats.count(suite.cases(), "case")}</span></div>
          @if(run == null)
            <span class="muted small">Never run</span>
          @else
            <div class="row close small"><a href="${RunLinks.run(run.id())}">Run ${run.number()}</a>@template.suites.tally(run)<span class="muted">@template.time(run.startedAt())</span></div>
          @endif
        </li>
      @endfor
    </ul>
    @template.slicePager(model.suites())
  @endif
  @if(model.mayChange())
    <div class="pair">
      <form class="card stack" method="post" action="${SuiteLinks.LIST}">
        <h2>Make a suite</h2>
        @template.csrf(model.visit())
        @template.settings.cause(model.problem())
        <label>Name <input name="name" required maxlength="${Names.MAX_LENGTH}" value="${model.typedName()}" dir="auto" placeholder="Refunds"></label>
        <div class="row"><button class="primary">Make the suite</button></div>
      </form>
      <form class="card stack" id="suite-file" data-upload="${SuiteLinks.LOAD}" data-stamp="${FormStamps.current()}">
        <h2>Load a suite</h2>
        <noscript><p class="notice warn">Sending a file needs JavaScript. Without it, use the command line.</p></noscript>
        <label>File
          <input type="file" accept=".json" required>
          <small>JSON only; the command line also reads YAML. Its cases join the suite of its name, in place of those with the same names.</small>
        </label>
        <div class="outcome" aria-live="polite"></div>
        <div class="row"><button>Load the file</button></div>
      </form>
    </div>
  @endif
</div>
`)
