@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.runs.*
@param ResultPage.Model model
@param dev.turnbook.quality.runs.TestTurn turn
!{var result = model.result();}
!{var chat = model.chat();}
!{var excerpt = chat.excerpt(turn);}
!{var exchange = turn.exchange();}
!{var traces = chat.traces(turn);}
!{var findings = chat.decidedIn(turn);}
<article class="entry${chat.isTarget(turn) ? " target" : ""}${chat.wentWrongFirst(turn) ? " wrong" : ""}" id="turn-${turn.number()}" aria-label="Turn ${turn.number()}" tabindex="-1">
  <div class="said">
    <div class="row">
      <a class="turn-number" href="${RunLinks.turn(result.id(), turn.number(), null)}">Turn ${turn.number()}</a>
      @if(chat.wentWrongFirst(turn))<span class="badge bad">First turn that went wrong</span>@endif
      @if(exchange.latencyMs() != null)<span class="muted small latency">Replied in ${Formats.duration(exchange.latencyMs())}</span>@endif
    </div>
    @if(result.testCase().definition().persona() != null)<p class="muted small by-model">Written by a model as the persona</p>@endif
    @template.chat.bubble("user", exchange.message(), excerpt)
    @if(exchange.reply() == null)
      <p class="notice bad"><strong>The agent gave no reply.</strong> <bdi>${result.error()}</bdi></p>
    @elseif(exchange.reply().isBlank())
      <p class="muted small">The reply was empty.</p>
    @else
      @template.chat.bubble("assistant", exchange.reply(), excerpt)
    @endif
    @template.chat.signals(chat.signals(turn), excerpt)
    @if(!findings.isEmpty())
      <ul class="findings small" aria-label="Assertions that turn ${turn.number()} decided">
        @for(var finding : findings)@template.runs.finding(model, finding, true)@endfor
      </ul>
    @endif
  </div>
  <div class="made">
    @for(var traced : traces)
      @template.chat.steps(turn = traced.whole().get(), excerpt = excerpt.among(4 * traces.size()), openSpan = chat.openSpan(turn))
    @else
      <p class="row muted small">No trace of this turn came, so its steps are not known.</p>
    @endfor
    @if(turn.traced().size() > traces.size())
      <p class="muted small">${Formats.count(turn.traced().size() - traces.size(), "more trace")}. <a href="${dev.turnbook.webapp.unlisted.TestPage.link(result.id())}">Show all of the test's traces</a></p>
    @endif
  </div>
</article>
