@import dev.turnbook.webapp.list.TurnConditions
@import dev.turnbook.webapp.page.Links
@param dev.turnbook.webapp.list.ListFilters filters
@param TurnConditions turns
@param String error
<div class="row turn-conditions">
  @for(var name : TurnConditions.PARAMETERS)
    @if(filters.query().has(name))<input type="hidden" name="${name}" value="${filters.query().get(name)}">@endif
  @endfor
  @if(!turns.conditions().isEmpty())<span class="muted small">With a turn that</span>@endif
  @for(var condition : turns.conditions())
    <span class="condition"><bdi>${condition.words()}</bdi><a href="${condition.without().on(Links.CONVERSATIONS)}" aria-label="Remove the condition: ${condition.words()}">×</a></span>
  @endfor
  @if(error != null)<span class="refusal small" role="alert">${error}</span>@endif
  @if(turns.conditions().size() != 1)<a class="small any-turn" href="${filters.withoutTurnConditions().on(Links.CONVERSATIONS)}">Remove the conditions on turns</a>@endif
</div>
