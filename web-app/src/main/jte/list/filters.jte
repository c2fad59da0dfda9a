@import dev.turnbook.query.conversation.ConversationSort
@import dev.turnbook.webapp.list.TurnConditions
@param dev.turnbook.webapp.list.ListFilters filters
@param TurnConditions turns
@param String error
!{var query = filters.query();}
!{var refused = filters.subjectOf(error);}
!{var refusedTurn = TurnConditions.PARAMETERS.contains(refused);}
<form class="search" role="search" action="/app/conversations">
  <div class="row">
    <input type="search" name="q" value="${query.get("q")}" placeholder="Search messages, tool results and ids" aria-label="Search messages, tool results and ids">
    <select name="source" aria-label="Source">
      <option value="">Any source</option>
      <option value="imported" selected="${query.get("source").equals("imported")}">Imported</option>
      <option value="traces" selected="${query.get("source").equals("traces")}">From traces</option>
    </select>
    <select name="sort" aria-label="Order">
      <option value="">Newest first</option>
      <option value="cost" selected="${filters.isSortedBy(ConversationSort.COST)}">Highest cost first</option>
      <option value="duration" selected="${filters.isSortedBy(ConversationSort.DURATION)}">Longest first</option>
      <option value="turns" selected="${filters.isSortedBy(ConversationSort.TURNS)}">Most turns first</option>
    </select>
    <button class="primary">Search</button>
    @if(filters.isFiltered())<a href="/app/conversations">Clear</a>@endif
  </div>
  <div class="row">
    @template.list.flag(query, "failed", "Failed")
    @template.list.flag(query, "failedStep", "Has a failed step")
    @template.list.flag(query, "differs", "Differs")
    @template.list.flag(query, "reimported", "Imported more than once")
  </div>
  @if(error != null && !refusedTurn && !filters.isInMore(refused))<p class="notice bad" role="alert">${error}</p>@endif
  <details open="${filters.moreInUse() > 0 || filters.isInMore(refused)}">
    <summary class="muted small">More filters@if(filters.moreInUse() > 0) (${filters.moreInUse()})@endif</summary>
    <div class="fields">
      @for(var field : filters.more())
        !{var isRefused = field.name().equals(refused);}
        <label>
          ${field.label()}
          <input type="${isRefused ? "text" : filters.inputType(field)}" name="${field.name()}" value="${query.get(field.name())}" aria-invalid="${isRefused ? "true" : null}">
          @if(isRefused)<span class="refusal" role="alert">${error}</span>@endif
        </label>
      @endfor
      <label>Metadata key <input name="metadataKey"></label>
      <label>Metadata value <input name="metadataValue"></label>
    </div>
  </details>
  @if(filters.hasTurnConditions())
    @template.list.turns(filters, turns, refusedTurn ? error : null)
  @endif
</form>
