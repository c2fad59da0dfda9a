@import dev.turnbook.webapp.page.Formats
@param dev.turnbook.webapp.page.ListSlice<?> slice
@param dev.turnbook.webapp.page.PageQuery query = dev.turnbook.webapp.page.PageQuery.NONE
@if(slice.total() > slice.size())
  <nav class="row spread" aria-label="Pages">
    <span>@if(slice.previous() != null)<a class="button" rel="prev" href="${query.with("skip", slice.previous()).on("")}">Previous</a>@endif</span>
    <span class="muted small">${Formats.number(slice.skipped() + 1)} to ${Formats.number(slice.skipped() + slice.items().size())} of ${Formats.number(slice.total())}</span>
    <span>@if(slice.next() != null)<a class="button" rel="next" href="${query.with("skip", slice.next()).on("")}">Next</a>@endif</span>
  </nav>
@endif
