@import dev.turnbook.quality.trials.Trial
@param Trial trial
@if(trial.state() == Trial.State.RUNNING)<span class="badge info">Running</span>
@elseif(trial.state() == Trial.State.DONE)<span class="badge good">Done</span>
@elseif(trial.state() == Trial.State.STOPPED)<span class="badge bad">Stopped</span>
@else<span class="badge">Cancelled</span>@endif
