@import dev.turnbook.webapp.issues.IssueLinks
@import dev.turnbook.webapp.issues.Trend
@import dev.turnbook.webapp.page.Formats
@param dev.turnbook.webapp.issues.IssuePage.Model model
!{var issue = model.issue();}
<%-- A tab's title stays in the browser's history, so it holds no words of a chat. --%>
@template.layout(visit = model.visit(), title = "Issue " + issue.id().substring(0, 8), section = "Issues", style = "issues", content = @`
<div class="stack issue">
  <a class="back small" href="${IssueLinks.LIST}">← Issues</a>
  <div class="row"><h1><bdi>${issue.title()}</bdi></h1>@template.issues.state(issue.state())</div>
  @if(issue.regressedAt() != null)
    <p class="notice bad">Resolved on @template.time(issue.resolvedAt()) but occurred again on @template.time(issue.regressedAt())</p>
  @elseif(issue.resolvedAt() != null)
    <p class="notice good">No regression since it was resolved on @template.time(issue.resolvedAt())</p>
  @endif
  @if(model.mayDecide())@template.issues.decide(model)@endif
  @if(issue.conversations() > 0)
    <dl class="card facts">
      <div><dt>Conversations</dt><dd class="big"><a href="${IssueLinks.conversations(issue)}">${Formats.number(issue.conversations())}</a></dd></div>
      <div><dt>Users</dt>@if(issue.users() == 0)<dd class="muted">No user ids</dd>@else<dd class="big">${Formats.number(issue.users())}</dd>@endif</div>
      <div><dt>Occurrences</dt><dd class="big">${Formats.number(issue.occurrences())}</dd></div>
      <div><dt>First seen</dt><dd>@template.time(issue.firstSeen())</dd></div>
      <div><dt>Last seen</dt><dd>@template.time(issue.lastSeen())</dd></div>
    </dl>
    @if(model.hasVerdicts())<p class="muted small">A judge counts only in the conversations that it read: these numbers are not corrected for sampling.</p>@endif
  @endif
  <div class="columns">
    <div class="stack">
      @if(model.leadsWithAnalysis())@template.issues.analysis(model)@endif
      @if(issue.conversations() > 0)
        @template.overview.chart(new Trend(issue, model.zone()).chart())
        @template.issues.examples(model)
      @else
        <div class="card empty"><h2>No conversations</h2><p>They may have been erased, or have expired. The issue keeps its state in case it occurs again.</p></div>
      @endif
    </div>
    <div class="stack">
      @if(!model.leadsWithAnalysis())@template.issues.analysis(model)@endif
      @if(issue.conversations() > 0)@template.issues.versions(issue)@endif
      @if(issue.causes().size() > 1 || issue.renamed())@template.issues.causes(model)@endif
      @template.issues.decisions(model)
    </div>
  </div>
</div>
`)
