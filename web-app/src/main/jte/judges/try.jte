@import dev.turnbook.quality.trials.TrialRequest
@import dev.turnbook.webapp.judges.*
@import dev.turnbook.webapp.page.Formats
@param TrialPages.Plan model
!{var judge = model.judge();}
!{var form = model.form();}
!{var estimate = model.estimate();}
!{var path = JudgeLinks.judge(judge) + "/try";}
@template.judges.frame(visit = model.visit(), title = "Try " + judge.name(), judge = judge, content = @`
<form class="card stack judge-form" id="plan" action="${path}" autocomplete="off">
  <div><h2>Try it on past chats</h2><p class="muted">A trial publishes no score. It takes the reviewed chats first, and then the newest.</p></div>
  @template.judges.problem(form)
  <div class="pair">
    <label>${form.label("version")}
      <select name="version" aria-invalid="${form.invalid("version")}">
        @for(var version : judge.versions())
          <option value="${version.number()}" selected="${form.isChosen("version", Integer.toString(version.number()))}">${version.number()}: ${JudgeWords.question(version)}${version.number() == judge.liveVersion() ? " (live)" : ""}</option>
        @endfor
      </select>
      @template.judges.hint(form, "version", "")
    </label>
    @template.judges.field(form, "limit", "numeric", "At most " + TrialRequest.MAX_LIMIT + ".")
  </div>
  @template.judges.field(form, "compareWith", "text", "Its choices count as pass or fail by their values.", true, "label-sets")
  <datalist id="label-sets">@for(var name : model.labelSets())<option value="${name}"></option>@endfor</datalist>
  @template.judges.filterField(form, "from, to, agentName, environment, signal or metadata.plan")
  <div class="row"><button>Estimate</button></div>
</form>
@if(estimate != null)
  <form class="card stack" id="estimate" method="post" action="${path}">
    @template.csrf(model.visit())
    @template.chat.carried(form.typed().only(java.util.List.of("version", "limit", "compareWith", "filter")))
    <h2>Estimate</h2>
    @if(estimate.chats() == 0)
      <p class="muted">There is no chat to try it on. Send some, or widen the filter.</p>
    @else
      <dl class="facts">
        <div><dt>Chats</dt><dd>${Formats.number(estimate.chats())}</dd></div>
        @if(form.typed().has("compareWith"))<div><dt>Reviewed</dt><dd>${Formats.number(estimate.reviewed())}</dd></div>@endif
        @if(estimate.shortened() > 0)<div><dt>Shortened</dt><dd>${Formats.number(estimate.shortened())}</dd></div>@endif
        <div><dt>Likely</dt><dd>@template.judges.spending(estimate.likely().tokens(), estimate.likely().cost())</dd></div>
        <div><dt>At most</dt><dd>@template.judges.spending(estimate.atMost().tokens(), estimate.atMost().cost())</dd></div>
        <div><dt>Left in today's budget</dt><dd>${Formats.count(estimate.leftToday(), "token")}</dd></div>
      </dl>
      <p class="muted small">
        No model was called for this. It counts one call for each chat, and a call that fails is tried up to twice more.
        @if(estimate.atMost().cost() == null)The model has no price here. <a href="/app/settings/prices">Give it one</a> to see the cost.@endif
      </p>
      @if(estimate.likely().tokens() > estimate.leftToday())<p class="notice warn">Today's budget may not be enough. The trial would then wait for tomorrow's, unless you <a href="${JudgeLinks.judge(judge)}/schedule">raise it</a>.</p>@endif
      <div class="row"><button class="primary">Try version ${estimate.version()} on ${Formats.count(estimate.chats(), "chat")}</button></div>
    @endif
  </form>
@endif
`)
