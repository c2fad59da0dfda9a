@import dev.turnbook.quality.insights.Analyst
@import dev.turnbook.webapp.issues.IssueLinks
@import dev.turnbook.webapp.page.Formats
@param dev.turnbook.webapp.issues.IssuePage.Model model
!{var analysis = model.analysis();}
!{var form = model.analysisForm();}
!{boolean mayAsk = model.mayDecide() && model.issue().conversations() > 0;}
@if(analysis != null || mayAsk || form.problem() != null)
<section class="card stack analysis">
  <div class="row spread"><h2>Root cause</h2>@if(analysis != null)<span class="badge info">Written by a model</span>@endif</div>
  @if(analysis != null)
    <p class="written" dir="auto">${analysis.cause()}</p>
    <div><h3>Quick fix</h3><p class="written" dir="auto">${analysis.quickFix()}</p></div>
    <div><h3>Lasting fix</h3><p class="written" dir="auto">${analysis.lastingFix()}</p></div>
    <div>
      <h3>Evidence</h3>
      @if(analysis.evidence().isEmpty())
        <p class="muted">The model gave no quote that the conversations have.</p>
      @else
        <ul class="quotes">
          @for(var quote : analysis.evidence())<li><a href="${IssueLinks.quote(quote)}">“<bdi>${quote.quote()}</bdi>”</a></li>@endfor
        </ul>
      @endif
    </div>
    <p class="muted small"><bdi>${analysis.model()}</bdi> read ${Formats.count(analysis.conversations().size(), "conversation")}, and may be wrong. Asked by <bdi>${analysis.askedBy()}</bdi>@template.keyBadge(analysis.askedBy(), analysis.keyId()) · @template.time(analysis.askedAt())</p>
  @endif
  @if(mayAsk && !form.connections().isEmpty())
    <details open="${analysis == null || form.problem() != null}">
      <summary>${analysis == null ? "Ask a model for the cause" : "Ask again"}</summary>
      <form class="stack" method="post" action="${IssueLinks.issue(model.issue().id())}/analysis">
        @template.csrf(model.visit())
        @template.issues.modelFields(form)
        <p class="muted small">This sends up to ${Analyst.CONVERSATIONS} of the latest conversations to the model. It can take a minute.</p>
        <div class="row"><button class="primary">Ask for the cause</button></div>
      </form>
    </details>
  @elseif(form.problem() != null)
    <p class="notice bad" role="alert">${form.problem()}</p>
  @elseif(mayAsk)
    @template.issues.noModel(model.visit(), "a cause and its fixes")
  @endif
</section>
@endif
