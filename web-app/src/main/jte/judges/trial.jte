@import dev.turnbook.quality.trials.Trial
@import dev.turnbook.webapp.chat.*
@import dev.turnbook.webapp.judges.*
@import dev.turnbook.webapp.page.*
@import dev.turnbook.webapp.review.ReviewWords
@param TrialPages.Model model
!{var judge = model.judge();}
!{var report = model.report();}
!{var trial = report.trial();}
!{var path = JudgeLinks.trial(judge, trial);}
!{var agreement = report.agreement();}
!{var published = report.publishedAgreement();}
!{var results = model.results();}
@template.judges.frame(visit = model.visit(), title = "Trial of " + judge.name() + ", version " + trial.version(), judge = judge, content = @`
<section class="card stack" id="trial">
  <div class="row spread">
    <div class="row"><h2>Trial of version ${trial.version()}</h2>@template.judges.trialState(trial)</div>
    <div class="row">
      @if(trial.state() == Trial.State.RUNNING)
        <form method="post" action="${path}/cancel">@template.csrf(model.visit())<button>Cancel the trial</button></form>
      @else
        @if(trial.version() == judge.liveVersion())<span class="muted small">This version is live.</span>@else@template.judges.promote(model.visit(), judge, trial.version())@endif
        <a class="button" href="${JudgeLinks.judge(judge)}/version">New version</a>
        @template.settings.confirm(visit = model.visit(), id = "delete", label = "Delete", question = "Delete this trial?", action = path + "/delete", content = @`Its verdicts are deleted. The judge stays as it is.`)
      @endif
    </div>
  </div>
  @if(trial.state() == Trial.State.RUNNING)
    @template.judges.progress(trial)
  @else
    @if(trial.problem() != null)<p class="notice bad">${trial.problem()}.</p>@endif
    <dl class="facts">
      <div><dt>Began</dt><dd>@template.time(trial.createdAt())</dd></div>
      <div><dt>Judged</dt><dd>${trial.judged()} of ${trial.chats()}</dd></div>
      @if(trial.failed() > 0)<div><dt>No verdict</dt><dd>${trial.failed()}</dd></div>@endif
      @if(trial.left() > 0)<div><dt>Not tried</dt><dd>${trial.left()}</dd></div>@endif
      @if(trial.removed() > 0)<div><dt>Erased or expired since</dt><dd>${trial.removed()}</dd></div>@endif
      @if(report.compared() > 0)<div><dt>Changed from the published verdict</dt><dd>${report.changed()} of ${report.compared()}</dd></div>@endif
      <div><dt>Spent</dt><dd>@template.judges.spending(trial.tokens().total(), report.cost())</dd></div>
    </dl>
  @endif
</section>
@if(agreement != null && trial.state() != Trial.State.RUNNING && trial.judged() > 0)
  @if(agreement.shared() == 0)
    <p class="notice">No verdict could be compared with a reviewer's “<bdi>${trial.compareWith()}</bdi>”. <a href="${Links.REVIEW}">Review some chats</a>, and the agreement shows here.</p>
  @else
    <div class="stack close agreement">
      @template.review.pair(agreement, true, "Agreement with reviewers")
      @if(published != null && published.shared() > 0)<p class="muted small">The published verdicts of these chats agree with ${ReviewWords.percent(published.agreement())} of ${Formats.count(published.shared(), "review")}.</p>@endif
    </div>
  @endif
@endif
@for(var result : results)
  <section class="card stack close result">
    <div class="row">
      <h2><a href="${Links.conversation(result.conversationId())}"><bdi>${Excerpt.preview(null).label(result.externalId())}</bdi></a></h2>
      @if(result.changed())<span class="badge warn">Changed from ${result.published()}</span>@endif
      @for(var review : result.reviews())@template.chat.scoreBadge(review, Excerpt.preview(null))@endfor
    </div>
    @if(result.verdict() != null)
      @template.judges.verdict(result.conversationId(), result.verdict(), result.stale(), result.stale())
    @else
      <p class="notice bad">No verdict. ${result.cause()}.</p>
    @endif
  </section>
@endfor
`)
