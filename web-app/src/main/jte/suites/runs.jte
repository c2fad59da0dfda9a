@import dev.turnbook.webapp.runs.RunLinks
@import dev.turnbook.webapp.suites.*
@param SuitePage.Model model
!{var runs = model.runs();}
<section class="card stack close">
  <h2>Runs</h2>
  <ul class="listed">
    @for(var run : model.shownRuns())
      !{var before = model.before(run);}
      <li class="row spread">
        <div class="row close"><a class="name" href="${RunLinks.run(run.id())}"><bdi>${SuiteWords.run(run)}</bdi></a>@template.suites.tally(run)</div>
        <div class="row small">
          @if(before != null)<a href="${RunLinks.comparison(before.id(), run.id())}">Compare with run ${before.number()}</a>@endif
          <span class="muted">@template.time(run.startedAt())</span>
        </div>
      </li>
    @endfor
  </ul>
  @if(model.olderRuns() != null || model.latestRuns() != null)
    <nav class="row small" aria-label="Runs">
      @if(model.latestRuns() != null)<a href="${model.latestRuns()}">Latest runs</a>@endif
      @if(model.olderRuns() != null)<a href="${model.olderRuns()}">Older runs</a>@endif
    </nav>
  @endif
  @if(runs.size() > 2)
    <form class="fields" method="get" action="${RunLinks.COMPARE}">
      <label>Earlier run
        <select name="a">@for(var run : runs.subList(1, runs.size()))<option value="${run.id()}">${SuiteWords.run(run)}</option>@endfor</select>
      </label>
      <label>Later run
        <select name="b">@for(var run : runs.subList(0, runs.size() - 1))<option value="${run.id()}">${SuiteWords.run(run)}</option>@endfor</select>
      </label>
      <div><button>Compare</button></div>
    </form>
  @endif
</section>
