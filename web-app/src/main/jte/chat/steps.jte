@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.chat.*
@param dev.turnbook.query.conversation.TurnView turn
@param Excerpt excerpt
@param String openSpan = ""
!{var timeline = new StepTimeline(turn);}
<%-- A call's turns share one trace. --%>
!{var firstSpan = turn.voice() == null || turn.steps().isEmpty() ? null : turn.steps().get(0).spanId();}
!{var usage = ValueFormatter.usage(turn.usage());}
<div class="row small muted">
  @if(turn.failed())<span class="badge bad">Failed</span>@endif
  @template.time(turn.startedAt())
  <strong>${Formats.duration(java.time.Duration.between(turn.startedAt(), turn.endedAt()).toMillis())}</strong>
  @if(!usage.isEmpty())<span>${usage}</span>@endif
  <a class="spans" href="${SpanPage.link(turn.traceIds(), firstSpan)}">Trace</a>
</div>
@if(turn.voice() != null)@template.chat.voice(turn.voice(), excerpt)@endif
<div class="steps" hidden="${turn.steps().isEmpty()}">
  @for(int i = 0; i < turn.steps().size(); i++)
    !{var step = turn.steps().get(i);}
    !{var open = openSpan.equals(step.spanId());}
    @if(i < excerpt.items() || open)
      @template.chat.step(turn, step, timeline, open, excerpt.among(2 * turn.steps().size()))
    @endif
  @endfor
</div>
@template.chat.rest(turn.steps().size() - excerpt.items(), "step", excerpt)
@for(var flag : excerpt.of(turn.flags()))<div class="notice warn small">@template.chat.text(flag, "words", excerpt.among(turn.flags().size()))</div>@endfor
@template.chat.rest(turn.flags().size() - excerpt.items(), "flag", excerpt)
@template.chat.scores(timeline.turnScores(), excerpt)
