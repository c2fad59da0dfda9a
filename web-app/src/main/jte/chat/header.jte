@import dev.turnbook.webapp.page.Links
@import dev.turnbook.webapp.page.PageQuery
@param dev.turnbook.application.access.session.SignedInSession visit
@param dev.turnbook.query.conversation.ConversationSummary chat
@param String tab
@param java.util.List<dev.turnbook.reader.dialect.VoiceFacts.Recording> recordings = java.util.List.of()
@param PageQuery carried = dev.turnbook.webapp.page.PageQuery.NONE
@param gg.jte.Content actions = null
<header class="stack">
  <div class="row">
    <h1>${chat.externalId()}</h1>
    @template.badges(chat, carried)
    @if(actions != null)<div class="suite-offer">${actions}</div>@endif
  </div>
  @if(tab.equals("Conversation"))@template.chat.call(recordings)@endif
  <nav class="tabs" aria-label="This conversation">
    @template.navLink(href = Links.keepingList(Links.conversation(chat.id())), label = "Conversation", current = tab)
    @template.navLink(href = Links.keepingList(Links.history(chat.id())), label = "History", current = tab)
    @if(tab.equals("Ask") || dev.turnbook.webapp.ask.AskTab.isOffered(visit))
      @template.navLink(href = Links.keepingList(Links.conversation(chat.id()) + "/ask"), label = "Ask", current = tab)
    @endif
  </nav>
</header>
