@import dev.turnbook.quality.issues.IssueChange
@import dev.turnbook.quality.issues.IssueState
@import dev.turnbook.webapp.issues.IssueLinks
@param dev.turnbook.webapp.issues.IssuePage.Model model
!{var issue = model.issue();}
!{var state = issue.state();}
!{var path = IssueLinks.issue(issue.id());}
!{boolean refused = model.titleError() != null;}
<div class="decide row">
  <form method="post" action="${path}/state">
    @template.csrf(model.visit())
    @if(state != IssueState.RESOLVED)<button class="primary" name="state" value="resolved">${state == IssueState.REGRESSED ? "Resolve again" : "Resolve"}</button>@endif
    @if(state == IssueState.OPEN || state == IssueState.REGRESSED)<button name="state" value="acknowledged">Acknowledge</button>@endif
    @if(state != IssueState.IGNORED)<button name="state" value="ignored">Ignore</button>@endif
    @if(state != IssueState.OPEN)<button name="state" value="open">Reopen</button>@endif
  </form>
  <a class="button" href="${IssueLinks.mergeInto(issue.id())}">Merge…</a>
  @if(issue.conversations() > 0)
    <details class="rename" open="${model.typedTitle() != null}">
      <summary class="button">Rename…</summary>
      <form class="card stack" method="post" action="${path}/title" autocomplete="off">
        @template.csrf(model.visit())
        <label>Title
          <input name="title" maxlength="${IssueChange.MAX_TITLE_LENGTH}" value="${model.typedTitle() != null ? model.typedTitle() : issue.renamed() ? issue.title() : ""}" placeholder="${issue.causes().get(0).title()}" aria-invalid="${Boolean.toString(refused)}" autofocus="${refused}">
          @if(refused)<small class="problem" role="alert">${model.titleError()}</small>@else<small>Leave it empty for Turnbook's own. Leave your users' words out: a title stays until the issue's last conversation is gone.</small>@endif
        </label>
        <div class="row"><button class="primary">Save the title</button></div>
      </form>
    </details>
  @endif
</div>
