@import dev.turnbook.webapp.overview.FailuresPage
@import dev.turnbook.webapp.overview.OverviewPage
@param OverviewPage.Model model
!{var view = model.view();}
!{var figures = model.figures();}
!{int scoresInSight = 5;}
@template.overview.frame(visit = view.visit(), title = view.title("Overview"), tab = "Figures", period = view.periodFields(), content = @`
@template.overview.period(view)
@if(figures == null)
  @if(view.problems().containsKey("by"))@template.overview.groupChoices(view = view)@endif
@elseif(figures.total().conversations() == 0)
  <div class="card empty">
    <h2>No turns in this period</h2>
    <p>Choose a longer one, or see the <a href="/app/overview/unlisted">traces that made no conversation</a>.</p>
  </div>
@else
  <dl class="figures">
    @for(var tile : figures.tiles())@template.overview.tile(tile)@endfor
    @for(var tile : figures.scores().stream().limit(scoresInSight).toList())@template.overview.tile(tile)@endfor
  </dl>
  @if(figures.scores().size() > scoresInSight)
    <details>
      <summary class="muted small">More scores</summary>
      <dl class="figures">@for(var tile : figures.scores().stream().skip(scoresInSight).toList())@template.overview.tile(tile)@endfor</dl>
    </details>
  @endif
  @template.overview.unpriced(view, figures.total().usage().unpricedCalls())
  <div class="charts">@for(var chart : figures.charts())@template.overview.chart(chart)@endfor</div>
  @template.overview.groups(view, figures)
  <h2>What went wrong</h2>
  <p class="worth-reading">Most bad chats have no error. <a href="${dev.turnbook.webapp.page.Links.ISSUES}">Issues</a> has what keeps happening, with or without one. Or begin with this period's <a href="${model.chats().byAttention()}">chats most worth reading</a>.</p>
  @if(!model.failures().isEmpty())
    <div class="row spread"><h2>What fails most</h2><a href="${view.periodFields().on(FailuresPage.PATH)}">All failures</a></div>
    @for(var digest : model.failures())@template.overview.digest(view, digest)@endfor
  @endif
@endif
`)
