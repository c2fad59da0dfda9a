@param dev.turnbook.webapp.runs.StateBadge badge
<span class="badge ${badge.tone()}">@if(!badge.mark().isEmpty())<span aria-hidden="true">${badge.mark()}</span> @endif${badge.word()}</span>
