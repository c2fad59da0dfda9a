@import dev.turnbook.infra.app.Formats
@param dev.turnbook.infra.app.Slice<?> slice
@param dev.turnbook.infra.app.Query query = dev.turnbook.infra.app.Query.NONE
@if(slice.total() > slice.size())
  <nav class="row spread" aria-label="Pages">
    <span>@if(slice.previous() != null)<a class="button" rel="prev" href="${query.with("skip", slice.previous()).on("")}">Previous</a>@endif</span>
    <span class="muted small">${Formats.number(slice.skipped() + 1)} to ${Formats.number(slice.skipped() + slice.items().size())} of ${Formats.number(slice.total())}</span>
    <span>@if(slice.next() != null)<a class="button" rel="next" href="${query.with("skip", slice.next()).on("")}">Next</a>@endif</span>
  </nav>
@endif
