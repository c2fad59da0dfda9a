@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.unlisted.TestPage
@param dev.turnbook.webapp.unlisted.UnlistedPage.Model model
@template.overview.frame(visit = model.visit(), title = "Unlisted traces", tab = "Unlisted traces", content = @`
<p class="muted">These traces arrived, but made no conversation.</p>
@if(model.held() != null)
  @template.unlisted.section(kind = "held", title = "Held: no chat id", page = model.held(),
    reason = "No span of these traces says which chat it belongs to. They wait up to 7 days for one that does, and are then deleted.",
    content = @`@template.unlisted.traces(model.held().items())`)
@endif
@if(model.wordless() != null)
  @template.unlisted.section(kind = "wordless", title = "Without words", page = model.wordless(),
    reason = "These chats have an id, but no user's message or reply could be read from their spans. Each is listed once a turn has words, or its transcript is imported.",
    content = @`@template.unlisted.traces(model.wordless().items())`)
@endif
@if(model.tests() != null)
  @template.unlisted.section(kind = "tests", title = "Tests", page = model.tests(),
    reason = "These were marked or registered as tests, so they stay out of the list and the figures. If one of them was a real chat, import its transcript.",
    content = @`
    @for(var test : model.tests().items())
      <li class="row spread">
        <div><h3>${test.id()}</h3><p class="muted small">${Formats.count(test.chats(), "chat")} · @template.time(test.markedAt())</p></div>
        <a class="small" href="${TestPage.link(test.id())}">Turns</a>
      </li>
    @endfor
  `)
@endif
`)
