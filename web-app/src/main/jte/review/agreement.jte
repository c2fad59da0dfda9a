@import dev.turnbook.webapp.page.*
@param dev.turnbook.webapp.review.AgreementPage.Model model
!{var report = model.report();}
@template.layout(visit = model.visit(), title = "Agreement on " + report.score(), section = "Conversations", style = "review", content = @`
<div class="stack agreement">
  <h1>Agreement</h1>
  <form class="row" action="/app/agreement">
    @template.chat.carried(model.otherFilters())
    <label>Score name <input name="score" value="${report.score()}" list="label-sets" required></label>
    <datalist id="label-sets">@for(var name : model.names())<option value="${name}"></option>@endfor</datalist>
    @if(!model.judges().isEmpty())
      <label>Against
        <select name="judge">
          <option value="">Each other</option>
          @for(var name : model.judges())<option value="${name}" selected="${name.equals(model.judge())}">The judge ${name}</option>@endfor
        </select>
      </label>
    @endif
    <button>Compare</button>
  </form>
  <p class="muted">
    Among <a href="${model.filters().on(Links.CONVERSATIONS)}">${model.otherFilters().values().isEmpty() ? "all" : "the filtered"} conversations with this score</a>.
    @if(model.judge() != null)A reviewer's choice is a pass or a fail by its value.@endif
    Kappa is 1 for full agreement, and 0 for as much as chance would give. With few subjects it says little.
  </p>
  @if(report.truncated())<p class="notice warn">There are more pairs of authors than this page can show.</p>@endif
  @for(var pair : report.pairs())@template.review.pair(pair = pair, passOrFail = model.judge() != null)@endfor
  @if(report.pairs().isEmpty())
    <div class="card empty">
      <h2>Nothing to compare yet</h2>
      <p>${model.judge() == null ? "No two authors have given this score to the same chat, turn or message." : "No chat has both this judge's verdict and this score from a reviewer."}</p>
    </div>
  @endif
</div>
`)
