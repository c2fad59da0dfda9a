@import dev.turnbook.quality.judges.JudgeView.Status
@import dev.turnbook.webapp.judges.*
@import dev.turnbook.webapp.page.Formats
@param JudgesPage.One model
!{var visit = model.visit();}
!{var view = model.view();}
!{var judge = view.judge();}
!{var schedule = judge.schedule();}
!{var path = JudgeLinks.judge(judge);}
!{var failure = view.lastFailure();}
!{var isHeldUp = view.status() == Status.STOPPED || view.status() == Status.BACKING_OFF;}
@template.judges.frame(visit = visit, title = "Judge " + judge.name(), content = @`
<section class="card stack">
  <div class="row spread">
    <div class="row"><h2><bdi>${judge.name()}</bdi></h2>@template.judges.status(view.status())</div>
    <div class="row">
      @if(view.status() != Status.DRAFT)
        <form method="post" action="${path}/${schedule.paused() ? "resume" : "pause"}">@template.csrf(visit)<button>${schedule.paused() ? "Resume" : "Pause"}</button></form>
      @endif
      @template.settings.confirm(visit = visit, id = "delete", label = "Delete", question = "Delete " + judge.name() + "?", action = path + "/delete", content = @`Its versions and trials are deleted. The verdicts that it has published stay.`)
    </div>
  </div>
  @if(view.status() == Status.DRAFT)<p class="notice">A draft publishes nothing. <a href="${JudgeLinks.newTrial(judge, judge.latest().number())}">Try it on past chats</a>, and then promote it.</p>@endif
  @if(isHeldUp && failure != null)
    <p class="notice ${view.status() == Status.STOPPED ? "bad" : "warn"}">${failure.cause()}.
      @if(view.resumesAt() != null)It goes on at @template.time(view.resumesAt()).@else It makes no calls until you try again or promote a version.@endif
    </p>
  @endif
  @template.judges.coverage(view)
  @if(!model.causes().isEmpty())
    <div class="stack close">
      <h3>Why the latest failed</h3>
      <ul class="causes small">@for(var cause : model.causes().entrySet())<li>${Formats.count(cause.getValue(), "chat")}: ${cause.getKey()}</li>@endfor</ul>
    </div>
  @endif
  @if(isHeldUp || view.coverage().failed() > 0)<form method="post" action="${path}/retry">@template.csrf(visit)<button>Try again</button></form>@endif
  @if(view.status() != Status.DRAFT)
    <div class="row small">
      <a href="${JudgeLinks.verdicts(judge, "fail")}">Chats that it fails</a>
      <a href="${JudgeLinks.verdicts(judge, "pass")}">Chats that it passes</a>
      <a href="${JudgeLinks.agreement(judge)}">Agreement with reviewers</a>
    </div>
  @endif
</section>
<section class="card stack">
  <div class="row spread"><h2>Budget and schedule</h2><a class="button" href="${path}/schedule" aria-label="Change the budget and schedule">Change</a></div>
  <dl class="facts">
    <div><dt>Daily budget</dt><dd>${Formats.count(schedule.dailyTokens(), "token")}</dd></div>
    <div><dt>Share of chats</dt><dd>${JudgeWords.share(schedule.sample())}</dd></div>
    @if(schedule.sampleWithSignals() != null)<div><dt>Share of chats with signals</dt><dd>${JudgeWords.share(schedule.sampleWithSignals())}</dd></div>@endif
    <div><dt>Quiet time</dt><dd>${Formats.count(schedule.quietSeconds(), "second")}</dd></div>
    @if(!schedule.filter().isEmpty())
      <div><dt>Filter</dt>@for(var filter : schedule.filter().entrySet())<dd><code>${filter.getKey()}=${filter.getValue()}</code></dd>@endfor</div>
    @endif
  </dl>
</section>
@if(!model.trials().isEmpty())
  <section class="card stack close">
    <h2>Latest trials</h2>
    @for(var trial : model.trials())
      <div class="row">
        <a href="${JudgeLinks.trial(judge, trial)}">Version ${trial.version()} on ${Formats.count(trial.chats(), "chat")}</a>
        @template.judges.trialState(trial)
        <span class="muted small">@template.time(trial.createdAt())</span>
      </div>
    @endfor
  </section>
@endif
<section class="card stack">
  <div class="row spread"><h2>Versions</h2><a class="button" href="${path}/version">New version</a></div>
  @for(var version : com.google.common.collect.Lists.reverse(judge.versions()))
    !{var definition = version.definition();}
    !{var isLive = version.number() == judge.liveVersion();}
    <div class="stack close version">
      <div class="row spread">
        <div class="row"><h3>Version ${version.number()}</h3>@if(isLive)<span class="badge good">Publishes</span>@endif</div>
        <div class="row">
          <a class="button" href="${JudgeLinks.newTrial(judge, version.number())}" aria-label="Try version ${version.number()}">Try</a>
          @if(!isLive)@template.judges.promote(visit, judge, version.number())@endif
        </div>
      </div>
      <dl class="facts">
        <div><dt>Model</dt><dd><bdi>${definition.model()}</bdi></dd></div>
        <div><dt>Connection</dt><dd><bdi>${model.connections().getOrDefault(definition.integration(), "Deleted")}</bdi></dd></div>
        <div><dt>Most tokens of one chat</dt><dd>${Formats.number(definition.maxInputTokens())}</dd></div>
        <div><dt>Made</dt><dd>@template.time(version.createdAt())</dd></div>
      </dl>
      <details open="${isLive || version.number() == judge.latest().number()}"><summary class="small">${JudgeWords.question(version)}</summary><p class="words small muted" dir="auto">${definition.question()}</p></details>
    </div>
  @endfor
</section>
`)
