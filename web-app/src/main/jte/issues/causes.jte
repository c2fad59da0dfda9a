@import dev.turnbook.webapp.issues.IssueLinks
@import dev.turnbook.webapp.page.Formats
@param dev.turnbook.webapp.issues.IssuePage.Model model
!{var issue = model.issue();}
<form class="card stack" method="post" action="${IssueLinks.issue(issue.id())}/unmerge">
  @template.csrf(model.visit())
  <h2>Causes</h2>
  <ul class="lines causes">
    @for(var cause : issue.causes())
      <li>
        <p id="cause-${cause.id()}"><bdi>${cause.title()}</bdi></p>
        <div class="row spread small">
          <a href="${IssueLinks.conversations(cause)}">${Formats.count(cause.occurrences(), "occurrence")}</a>
          @if(model.mayDecide() && !cause.id().equals(issue.id()))<button name="cause" value="${cause.id()}" aria-describedby="cause-${cause.id()}">Unmerge</button>@endif
        </div>
      </li>
    @endfor
  </ul>
</form>
