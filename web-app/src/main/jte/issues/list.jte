@import dev.turnbook.webapp.issues.IssueLinks
@import dev.turnbook.webapp.issues.IssueTab
@import dev.turnbook.webapp.issues.IssuesPage
@import dev.turnbook.webapp.issues.Trend
@import dev.turnbook.webapp.page.Formats
@param IssuesPage.Model model
!{var query = model.query();}
!{var into = model.into();}
!{var rows = model.rows();}
!{var next = model.listed().page().nextCursor();}
@template.layout(visit = model.visit(), title = into == null ? "Issues" : "Merge issues", section = "Issues", style = "issues", content = @`
<div class="stack">
  <div class="row spread">
    <div>
      <h1>${into == null ? "Issues" : "Merge issues"}</h1>
      @if(into == null)<p class="muted">What goes wrong in your conversations, with the most widespread first.</p>@endif
    </div>
    <nav class="choices" aria-label="Period">
      @for(int days : IssuesPage.PERIODS)
        <a href="${model.linkWith("days", Integer.toString(days))}" aria-current="${query.get("days").equals(Integer.toString(days)) ? "true" : null}">${days == 1 ? "Today" : days + " days"}</a>
      @endfor
      <a href="${model.linkWith("days", null)}" aria-current="${query.has("days") ? null : "true"}">All time</a>
    </nav>
  </div>
  @if(into != null)
    <form id="merge" class="notice info" method="post" action="${IssueLinks.issue(into.id())}/merge">
      @template.csrf(model.visit())
      Choose an issue to merge into “<bdi>${into.title()}</bdi>”, which keeps its title and its state (${into.state().label()}). You can unmerge it later. <a href="${IssueLinks.issue(into.id())}">Cancel</a>
    </form>
  @endif
  <nav class="tabs" aria-label="State">
    @for(var tab : IssueTab.values())
      !{long count = tab.countIn(model.listed());}
      <a href="${model.linkWith("state", tab == IssueTab.UNRESOLVED ? null : tab.key())}" aria-current="${tab == model.tab() ? "page" : null}">${tab.title()} <span class="badge ${tab == IssueTab.REGRESSED && count > 0 ? "bad" : ""}">${Formats.number(count)}</span></a>
    @endfor
  </nav>
  @if(rows.isEmpty())
    @template.issues.empty(model)
  @else
    <div class="card flush">
      <table class="issues">
        <thead>
          <tr>
            <th scope="col">Issue</th>
            <th scope="col" class="wide-only">Since ${new Trend(rows.get(0), model.zone()).start()}</th>
            <th scope="col" class="number">Conversations</th>
            <th scope="col" class="number wide-only">Users</th>
            <th scope="col" class="seen">Last seen</th>
          </tr>
        </thead>
        <tbody>@for(var issue : rows)@template.issues.row(model, issue)@endfor</tbody>
      </table>
    </div>
  @endif
  @if(next != null || query.has("cursor"))
    <nav class="row spread" aria-label="Pages">
      <span>@if(query.has("cursor"))<a href="${model.linkWith("cursor", null)}">First page</a>@endif</span>
      @if(next != null)<a class="button" rel="next" href="${model.linkWith("cursor", next)}">Next</a>@endif
    </nav>
  @endif
  @if(into == null && model.visit().isAdmin())
    <p class="muted small"><a href="${dev.turnbook.webapp.settings.AlertsPage.FOR_REGRESSIONS}">Get an alert</a> when a resolved issue occurs again, or have a model <a href="${dev.turnbook.webapp.judges.JudgeLinks.ALL}">judge your conversations</a> and <a href="${dev.turnbook.webapp.issues.TopicsPage.PATH}">find their topics</a>.</p>
  @endif
</div>
`)
