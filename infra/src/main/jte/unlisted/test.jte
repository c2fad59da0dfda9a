@import dev.turnbook.infra.app.Formats
@import dev.turnbook.infra.app.Query
@import dev.turnbook.infra.app.unlisted.RawTracePage
@param dev.turnbook.infra.app.unlisted.TestPage.Model model
@template.overview.frame(visit = model.visit(), title = "Test", tab = "Unlisted traces", content = @`
<section class="card flush unlisted">
  <header><h2>Test ${model.test().id()}</h2><p class="muted small">${Formats.count(model.turns().total(), "turn")} · ${Formats.tokens(model.test().usage())} tokens</p></header>
  <ul>
    @for(var turn : model.turns().items())
      <li>
        <div class="row spread small">
          <span class="muted">@template.time(turn.startedAt()) · ${Formats.count(turn.steps().size(), "step")} @if(turn.failed())<span class="badge bad">Failed</span>@endif</span>
          <span class="row">@for(var traceId : turn.traceIds())<a href="${RawTracePage.link(traceId)}">Raw trace</a>@endfor</span>
        </div>
        <dl class="exchange">
          @if(turn.user() != null)<dt>User</dt><dd class="words">${turn.user()}</dd>@endif
          @if(turn.assistant() != null)<dt>Assistant</dt><dd class="words">${turn.assistant()}</dd>@endif
        </dl>
      </li>
    @endfor
    @if(model.turns().total() == 0)<li class="muted">No trace of this test has a turn yet.</li>@endif
  </ul>
</section>
@template.slicePager(model.turns(), Query.NONE.with("id", model.test().id()))
`)
