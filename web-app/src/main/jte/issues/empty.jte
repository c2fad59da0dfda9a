@import dev.turnbook.webapp.issues.IssueTab
@param dev.turnbook.webapp.issues.IssuesPage.Model model
!{long all = IssueTab.ALL.countIn(model.listed());}
<div class="card empty">
  @if(model.into() != null || model.query().has("cursor"))
    <h2>No other issues here</h2>
    <p>Try another tab or a longer period.</p>
  @elseif(all > 0)
    <h2>No ${model.tab().key()} issues</h2>
    <p>A resolved issue that occurs again comes back as regressed. <a href="${model.linkWith("state", IssueTab.ALL.key())}">Show all issues</a></p>
  @elseif(model.query().has("days"))
    <h2>No issues in this period</h2>
    <p><a href="${model.linkWith("days", null)}">Look at all time</a></p>
  @else
    <h2>No issues yet</h2>
    <p>An issue appears when a tool, a model or a turn fails, or when a conversation shows a signal, such as a repeated call, a missing reply or an id that nobody gave. There is nothing to set up: send traces or import transcripts.</p>
    <a class="button" href="/app/conversations">Go to the conversations</a>
  @endif
</div>
