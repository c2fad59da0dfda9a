@import dev.turnbook.webapp.judges.*
@param JudgesPage.All model
@template.judges.frame(visit = model.visit(), title = "Judges", content = @`
@if(model.judges().isEmpty() && !model.hasConnection())
  @template.judges.noConnection()
@elseif(model.judges().isEmpty())
  <div class="card empty">
    <h2>No judges yet</h2>
    <p>A judge is a model that reads each finished chat and answers one question about it, with quotes as evidence. You can try it on past chats before it publishes anything.</p>
    <a class="button primary" href="${JudgeLinks.NEW}">Make a judge</a>
  </div>
@else
  <div class="row spread"><p class="muted">Models that read each finished chat and answer one question about it.</p><a class="button primary" href="${JudgeLinks.NEW}">Make a judge</a></div>
  @for(var view : model.judges())
    !{var version = view.judge().live().orElse(view.judge().latest());}
    <section class="card stack close">
      <div class="row"><h2><a href="${JudgeLinks.judge(view.judge())}"><bdi>${view.judge().name()}</bdi></a></h2>@template.judges.status(view.status())</div>
      <p class="muted small">${JudgeWords.question(version)}, asked of <bdi>${version.definition().model()}</bdi></p>
      @template.judges.coverage(view)
    </section>
  @endfor
@endif
`)
