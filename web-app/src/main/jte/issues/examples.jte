@import dev.turnbook.webapp.issues.IssueLinks
@import dev.turnbook.webapp.issues.IssueWords
@import dev.turnbook.webapp.page.Formats
@param dev.turnbook.webapp.issues.IssuePage.Model model
!{var issue = model.issue();}
<section class="card stack">
  <div class="row spread">
    <h2>Latest examples</h2>
    <div class="row">
      <a href="${IssueLinks.conversations(issue)}">${issue.conversations() == 1 ? "Show in the list" : "All " + Formats.count(issue.conversations(), "conversation")}</a>
      @if(model.mayDecide())<a class="button" href="${IssueLinks.review(issue)}">Review them</a>@endif
    </div>
  </div>
  @template.suites.offerForm(model.suites(), "New cases go to")
  <ul class="lines examples">
    @for(var example : issue.examples())
      <li>
        <div class="row spread">
          <a href="${IssueLinks.example(example)}"><bdi>${example.externalId()}</bdi></a>
          <div class="row">
            <span class="muted small">@template.time(example.at())</span>
            @template.suites.offer(model.suites(), example.conversationId(), model.suites().adding(issue, example))
          </div>
        </div>
        <p class="words muted small">@if(IssueWords.isModelWritten(example, issue))<span class="badge info">Written by a model</span> @endif${example.detail()}</p>
      </li>
    @endfor
  </ul>
</section>
