@import dev.turnbook.query.conversation.ConversationSort
@import dev.turnbook.webapp.page.Links
@param dev.turnbook.webapp.list.ListPage.Model model
!{var query = model.filters().query();}
!{var items = model.page().items();}
!{var byStart = model.filters().isSortedBy(ConversationSort.START);}
@template.layout(visit = model.visit(), title = "Conversations", section = "Conversations", style = "list", content = @`
<div class="stack">
  <h1>Conversations</h1>
  @if(items.isEmpty() && query.values().isEmpty() && model.error() == null)
    @template.list.firstTrace(model.serverUrl(), model.visit())
  @else
    @template.list.filters(model.filters(), model.turns(), model.error())
    @if(!items.isEmpty())
      @template.list.table(model)
    @elseif(model.error() == null)
      <div class="card empty"><h2>No conversation matches</h2><p>Try fewer words or filters.</p></div>
    @endif
    <nav class="row spread" aria-label="Pages">
      <span>@if(query.has("cursor"))<a class="button" href="${query.without("cursor").on(Links.CONVERSATIONS)}">${byStart ? "Newest" : "First page"}</a>@endif</span>
      @if(model.page().nextCursor() != null)
        <a class="button" rel="next" href="${query.with("cursor", model.page().nextCursor()).on(Links.CONVERSATIONS)}">${byStart ? "Older" : "Next"}</a>
      @endif
    </nav>
  @endif
</div>
`)
