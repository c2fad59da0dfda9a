@import dev.turnbook.webapp.overview.OverviewPage
@param OverviewPage.Failures model
!{var page = model.result().page();}
!{var period = model.query().without("cursor");}
@template.overview.frame(visit = model.visit(), title = "Failures", tab = "Failures", period = period, content = @`
@template.overview.period(model.period(), model.query())
@if(page.items().isEmpty())
  <div class="card empty"><h2>No failures</h2><p>No step failed in the conversations that started in this period.</p></div>
@else
  <p class="muted small">Failed steps whose errors read alike, most frequent first. A step counts even where its turn recovered.</p>
@endif
@if(model.result().truncated())<p class="notice warn">There are too many groups to list them all. Choose a shorter period.</p>@endif
@for(var group : page.items())@template.overview.group(group, group.examples().size())@endfor
<nav class="row spread" aria-label="Pages">
  <span>@if(model.query().has("cursor"))<a class="button" href="${period.on(OverviewPage.FAILURES)}">Most frequent</a>@endif</span>
  @if(page.nextCursor() != null)<a class="button" rel="next" href="${period.with("cursor", page.nextCursor()).on(OverviewPage.FAILURES)}">Less frequent</a>@endif
</nav>
`)
