@import dev.turnbook.quality.runs.Run
@import dev.turnbook.webapp.runs.StateBadge
@param Run run
@for(var badge : StateBadge.counting(run.tests()))@template.runs.badge(badge)@endfor
@if(run.state() != Run.State.FINISHED)@template.runs.badge(StateBadge.of(run.state()))@endif
