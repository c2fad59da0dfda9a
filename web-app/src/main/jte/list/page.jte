@import dev.turnbook.webapp.page.Links
@param dev.turnbook.webapp.list.ListPage.Model model
!{var query = model.filters().query();}
!{var items = model.page().items();}
@template.layout(visit = model.visit(), title = "Conversations", section = "Conversations", style = "list", content = @`
<div class="stack">
  <h1>Conversations</h1>
  @if(items.isEmpty() && query.values().isEmpty() && model.error() == null)
    @template.list.firstTrace(model.serverUrl(), model.visit())
  @else
    @template.list.filters(model.filters())
    @if(model.error() != null)
      <p class="notice bad" role="alert">${model.error()}</p>
    @elseif(items.isEmpty())
      <div class="card empty"><h2>No conversation matches</h2><p>Try fewer words or filters.</p></div>
    @else
      @template.list.table(items)
    @endif
    <nav class="row spread" aria-label="Pages">
      <span>@if(query.has("cursor"))<a class="button" href="${query.without("cursor").on(Links.CONVERSATIONS)}">Newest</a>@endif</span>
      @if(model.page().nextCursor() != null)
        <a class="button" rel="next" href="${query.with("cursor", model.page().nextCursor()).on(Links.CONVERSATIONS)}">Older</a>
      @endif
    </nav>
  @endif
</div>
`)
