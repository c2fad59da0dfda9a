@import dev.turnbook.webapp.runs.*
@param dev.turnbook.quality.runs.Run run
@param java.util.List<dev.turnbook.quality.runs.RunReport.Trial> trials
@param String current = ""
<span class="trials">
  @for(var trial : trials)
    !{var badge = StateBadge.of(trial.state(), run);}
    <a class="badge ${badge.tone()}" href="${RunLinks.result(trial.id())}" title="Trial ${trial.trial()}: ${badge.word()}" aria-current="${trial.id().equals(current) ? "page" : null}"><span aria-hidden="true">${badge.mark()}</span> @if(trials.size() == 1)${badge.word()}@else<span class="unseen">${badge.word()}, trial </span>#${trial.trial()}@endif</a>
  @endfor
</span>
