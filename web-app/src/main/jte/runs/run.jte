@import dev.turnbook.shared.identity.Scope
@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.runs.*
@param RunPage.Model model
!{var run = model.run();}
!{var figures = model.figures();}
!{var gaps = RunWords.gaps(figures);}
@template.layout(visit = model.visit(), title = "Run " + run.number() + " of " + run.suiteName(), section = "Tests", style = "runs", script = "runs", content = @`
<div class="stack runs" id="run">
  <a class="back small" href="${RunLinks.suite(run)}">← <bdi>${run.suiteName()}</bdi></a>
  <div class="row spread">
    <div class="row"><h1>${RunWords.name(run)}</h1>@template.runs.badge(StateBadge.of(run.state()))</div>
    <div class="row">
      @if(model.other() != null)<a class="button" href="${model.comparisonWith(model.other())}">Compare with run ${model.other().number()}</a>@endif
      @if(model.visit().grant().allows(Scope.REVIEW))
        @template.settings.confirm(visit = model.visit(), id = "delete", label = "Delete", question = "Delete run " + run.number() + "?", action = RunLinks.run(run.id()) + "/delete", content = @`Its results are deleted. The suite and the agent's traces stay.`)
      @endif
    </div>
  </div>
  <section class="card stack" aria-label="Summary">
    @template.runs.progress(run)
    <dl class="facts">
      <div><dt>Began</dt><dd>@template.time(run.startedAt())</dd></div>
      <div><dt>By</dt><dd><bdi>${run.actor()}</bdi></dd></div>
      <div><dt>Cases</dt><dd>${Formats.number(model.cases().total())}@if(model.flakyCases() > 0) (${Formats.number(model.flakyCases())} flaky)@endif</dd></div>
      <div><dt>Trials of each</dt><dd>${run.trials()}</dd></div>
      <div><dt>Cost per test</dt><dd>${RunWords.costPerTest(figures)}</dd></div>
      <div><dt>Tokens per test</dt><dd>${RunWords.tokensPerTest(figures)}</dd></div>
      <div><dt>Median latency</dt><dd>${RunWords.latency(figures.latencyP50Ms())}</dd></div>
      <div><dt>95th percentile</dt><dd>${RunWords.latency(figures.latencyP95Ms())}</dd></div>
    </dl>
    <p class="muted small">Latency is the time to each reply.@if(run.tests().errors() > 0) Tests with an error are in no figure.@endif ${gaps}</p>
  </section>
  @if(model.cases().total() == 0)
    <p class="card empty muted">This run's cases went with their erased conversations.</p>
  @else
    <div class="card flush">
      <table class="cases">
        <thead>
          <tr>
            <th scope="col">Case</th>
            <th scope="col">Result</th>
            <th scope="col" class="wide-only">First went wrong in</th>
            <th scope="col" class="number wide-only">Cost per test</th>
            <th scope="col" class="number wide-only">Median latency</th>
          </tr>
        </thead>
        <tbody>
          @for(var each : model.cases().items())
            !{var telling = CaseLists.mostTelling(each);}
            <tr data-part="${each.id()}">
              <th scope="row"><a href="${RunLinks.result(telling.id())}"><bdi>${each.name()}</bdi></a></th>
              <td><div class="row outcome">@if(run.trials() > 1)<span class="verdict">@template.runs.badge(StateBadge.of(each.verdict()))</span>@endif@template.runs.trials(run, each.results())</div></td>
              <td class="wide-only">@if(telling.firstWrongTurn() != null)<a href="${RunLinks.turn(telling.id(), telling.firstWrongTurn(), null)}">Turn ${telling.firstWrongTurn()}</a>@endif</td>
              <td class="number wide-only">${RunWords.costPerTest(each.figures())}</td>
              <td class="number wide-only">${RunWords.latency(each.figures().latencyP50Ms())}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
    @template.slicePager(model.cases())
    @if(model.flakyCases() > 0)<p class="muted small">A flaky case passed in some trials and failed in others.</p>@endif
  @endif
</div>
`)
