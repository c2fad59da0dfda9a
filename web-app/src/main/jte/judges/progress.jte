@import dev.turnbook.quality.trials.Trial
@param Trial trial
!{var through = trial.chats() - trial.left();}
<div class="stack close" id="trial-progress" data-state="${trial.state().label()}">
  <progress max="${trial.chats()}" value="${through}" aria-label="Chats done"></progress>
  <p class="small">${through} of ${trial.chats()} done@if(trial.failed() > 0), ${trial.failed()} without a verdict@endif.</p>
  @if(trial.problem() != null)<p class="notice warn">${trial.problem()}.</p>@endif
</div>
