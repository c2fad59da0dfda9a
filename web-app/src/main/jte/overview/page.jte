@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.page.Links
@import dev.turnbook.webapp.overview.OverviewPage
@param OverviewPage.Model model
!{var total = model.analysis().total();}
!{var latency = total.latencyMs();}
@template.overview.frame(visit = model.visit(), title = "Overview", tab = "Figures", period = model.query(), content = @`
@template.overview.period(model.period(), model.query())
@if(total.conversations() == 0)
  <div class="card empty">
    <h2>No conversation started in this period</h2>
    <p>Choose a longer one, or see the <a href="/app/overview/unlisted">traces that made no conversation</a>.</p>
  </div>
@else
  <dl class="figures">
    <div class="card">
      <dt>Conversations</dt>
      <dd><a href="${model.period().filters().on(Links.CONVERSATIONS)}">${Formats.number(total.conversations())}</a></dd>
      <dd>${Formats.count(total.turns(), "turn")}</dd>
    </div>
    <div class="card">
      <dt>Failed turns</dt>
      <dd><a href="${model.period().filters().with("failed", "true").on(Links.CONVERSATIONS)}">${Formats.number(total.failedTurns())}</a></dd>
      <dd>${model.failureRate()}</dd>
    </div>
    <div class="card">
      <dt>Median latency</dt>
      <dd>${latency == null ? "–" : Formats.duration(latency.p50())}</dd>
      <dd>${latency == null ? "No turn has a duration" : "95% within " + Formats.duration(latency.p95())}</dd>
    </div>
    <div class="card">
      <dt>Tokens</dt>
      <dd>${Formats.tokens(total.usage().usage())}</dd>
      <dd>${Formats.number(total.usage().usage().inputTokens())} in, ${Formats.number(total.usage().usage().outputTokens())} out</dd>
    </div>
  </dl>
  @if(model.analysis().truncated())<p class="notice warn">These turns fall on too many days, so the charts lack some. The totals are whole.</p>@endif
  <div class="charts">@for(var chart : model.charts())@template.overview.chart(chart)@endfor</div>
  <p class="muted small">Totals cover the conversations that started in the period, with all their turns. Charts show each turn on its own day, in UTC.</p>
  @if(!model.failures().isEmpty())
    <div class="row spread"><h2>Most frequent failures</h2><a href="${model.query().on(OverviewPage.FAILURES)}">All failures</a></div>
    @for(var group : model.failures())@template.overview.group(group, 1)@endfor
  @endif
@endif
`)
