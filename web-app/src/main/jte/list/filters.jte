@import dev.turnbook.query.conversation.ConversationSort
@import dev.turnbook.query.conversation.SignalWords
@import dev.turnbook.query.signals.SignalKind
@import dev.turnbook.webapp.list.ListField
@param dev.turnbook.webapp.list.ListFilters filters
@param dev.turnbook.webapp.list.FilterProblem problem
!{var query = filters.query();}
!{var atField = problem != null && problem.isAtField();}
<form class="search" role="search" action="/app/conversations">
  <div class="row">
    <input type="search" name="q" value="${query.get("q")}" placeholder="Search messages, tool results and ids" aria-label="Search messages, tool results and ids">
    <button class="primary">Search</button>
  </div>
  @template.filterToggle("Filters and order", atField)
  <div class="folded">
    <div class="row">
      <select name="source" aria-label="Source">
        <option value="">Any source</option>
        <option value="imported" selected="${query.get("source").equalsIgnoreCase("imported")}">Imported</option>
        <option value="traces" selected="${query.get("source").equalsIgnoreCase("traces")}">From traces</option>
      </select>
      <select name="signal" aria-label="Signal">
        <option value="">With or without signals</option>
        @for(var kind : SignalKind.values())
          <option value="${kind.label()}" title="${SignalWords.of(kind).meaning()}" selected="${query.get("signal").equals(kind.label())}">${SignalWords.of(kind).name()}</option>
        @endfor
      </select>
      <select name="sort" aria-label="Order">
        <option value="">Newest first</option>
        <option value="attention" selected="${filters.isSortedBy(ConversationSort.ATTENTION)}">Most worth reading first</option>
        <option value="cost" selected="${filters.isSortedBy(ConversationSort.COST)}">Highest cost first</option>
        <option value="duration" selected="${filters.isSortedBy(ConversationSort.DURATION)}">Longest first</option>
        <option value="turns" selected="${filters.isSortedBy(ConversationSort.TURNS)}">Most turns first</option>
      </select>
      @for(var flag : ListField.FLAGS)
        <label><input type="checkbox" name="${flag.name()}" value="${flag.isNegated(query) ? "false" : "true"}" checked="${query.has(flag.name())}">${flag.words(query)}</label>
      @endfor
    </div>
    <details open="${atField}">
      <summary class="muted small">More filters@if(filters.moreInUse() > 0) (${filters.moreInUse()})@endif</summary>
      <div class="fields">
        @for(var field : ListField.MORE)
          !{var isRefused = atField && field.name().equals(problem.field());}
          <label>
            ${field.label()}
            <input type="${filters.inputType(field)}" name="${field.name()}" value="${query.get(field.name())}" max="${field.isDay() ? "9999-12-31" : null}" aria-invalid="${isRefused ? "true" : null}" autofocus="${isRefused}">
            @if(isRefused)<span class="refusal" role="alert">${problem.message()}</span>@endif
          </label>
        @endfor
      </div>
      <p class="muted small">A chat counts for the day on which it started, in ${filters.dayZone().getId()}.</p>
    </details>
    <button class="apply">Apply the filters</button>
  </div>
  @for(var passed : filters.passedOn().entrySet())<input type="hidden" name="${passed.getKey()}" value="${passed.getValue()}">@endfor
  @if(problem != null && !atField)
    <p class="notice bad"><span role="alert">${problem.message()}</span> <a class="mend" href="${problem.linkWithout(filters)}">See the list without it</a></p>
  @endif
  @if(problem != null)<p class="small"><a href="/app/conversations">Clear all filters</a></p>@endif
</form>
