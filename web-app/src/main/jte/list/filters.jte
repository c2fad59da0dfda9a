@param dev.turnbook.webapp.list.ListFilters filters
!{var query = filters.query();}
<form class="search" role="search" action="/app/conversations">
  <div class="row">
    <input type="search" name="q" value="${query.get("q")}" placeholder="Search the messages" aria-label="Search the messages">
    <select name="source" aria-label="Source">
      <option value="">Any source</option>
      <option value="imported" selected="${query.get("source").equals("imported")}">Imported</option>
      <option value="traces" selected="${query.get("source").equals("traces")}">From traces</option>
    </select>
    <label><input type="checkbox" name="failed" value="true" checked="${query.get("failed").equals("true")}">Failed</label>
    <label><input type="checkbox" name="differs" value="true" checked="${query.get("differs").equals("true")}">Differs</label>
    <button class="primary">Search</button>
    @if(filters.isFiltered())<a href="/app/conversations">Clear</a>@endif
  </div>
  <details open="${filters.moreInUse() > 0}">
    <summary class="muted small">More filters@if(filters.moreInUse() > 0) (${filters.moreInUse()})@endif</summary>
    <div class="fields">
      @for(var field : filters.more())
        <label>${field.label()} <input type="${filters.inputType(field)}" name="${field.name()}" value="${query.get(field.name())}"></label>
      @endfor
      <label>Metadata key <input name="metadataKey"></label>
      <label>Metadata value <input name="metadataValue"></label>
    </div>
  </details>
</form>
