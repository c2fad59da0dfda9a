@import dev.turnbook.quality.judges.JudgeView.Status
@param Status status
@if(status == Status.RUNNING)<span class="badge good">Live</span>
@elseif(status == Status.DRAFT)<span class="badge">Draft</span>
@elseif(status == Status.PAUSED)<span class="badge warn">Paused</span>
@elseif(status == Status.BACKING_OFF)<span class="badge warn">Waiting after a failure</span>
@else<span class="badge bad">Stopped</span>@endif
