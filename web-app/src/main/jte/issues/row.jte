@import dev.turnbook.quality.issues.IssueState
@import dev.turnbook.webapp.issues.IssueLinks
@import dev.turnbook.webapp.issues.Trend
@import dev.turnbook.webapp.page.Formats
@param dev.turnbook.webapp.issues.IssuesPage.Model model
@param dev.turnbook.quality.issues.Issue issue
<tr class="${issue.state().label()}">
  <th scope="row">
    <a class="title" id="title-${issue.id()}" href="${IssueLinks.issue(issue.id())}"><bdi>${issue.title()}</bdi></a>
    <p class="about">
      @if(issue.state() != IssueState.OPEN)@template.issues.state(issue.state())@endif
      @if(issue.causes().size() > 1)<span class="badge">${issue.causes().size()} causes</span>@endif
      @if(!issue.examples().isEmpty())
        !{var example = issue.examples().get(0);}
        <a class="latest" href="${IssueLinks.example(example)}">Latest: <bdi>${example.externalId()}</bdi>@if(!issue.title().endsWith(example.detail())) · ${dev.turnbook.webapp.issues.IssueWords.isModelWritten(example, issue) ? "The model wrote: " : ""}<bdi>${example.detail()}</bdi>@endif</a>
      @endif
    </p>
    @if(model.into() != null)<button form="merge" name="issue" value="${issue.id()}" aria-describedby="title-${issue.id()}">Merge this one</button>@endif
  </th>
  <td class="wide-only">@template.issues.smallTrend(new Trend(issue, model.zone()))</td>
  <td class="number"><a class="count" href="${IssueLinks.conversations(issue)}">${Formats.number(issue.conversations())}</a></td>
  <td class="number wide-only">${issue.users() == 0 ? "–" : Formats.number(issue.users())}</td>
  <td class="seen muted">@if(issue.lastSeen() == null)–@else@template.time(issue.lastSeen())@endif</td>
</tr>
