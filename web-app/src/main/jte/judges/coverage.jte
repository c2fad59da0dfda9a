@import dev.turnbook.quality.judges.Judgements
@import dev.turnbook.webapp.judges.*
@import dev.turnbook.webapp.page.Formats
@param dev.turnbook.quality.judges.JudgeView view
!{var judge = view.judge();}
<dl class="facts">
  @if(judge.liveVersion() > 0)
    @for(var state : Judgements.State.values())
      !{var count = Formats.number(JudgeWords.count(view.coverage(), state));}
      <div><dt>${JudgeWords.state(state)}</dt><dd>@if(count.equals("0"))0@else<a href="${JudgeLinks.conversations(judge, state, null)}" aria-label="${JudgeWords.state(state)}: ${count}">${count}</a>@endif</dd></div>
    @endfor
  @endif
  <div><dt>Tokens today</dt><dd>${Formats.number(view.tokensToday())} of ${Formats.number(judge.schedule().dailyTokens())}</dd></div>
</dl>
