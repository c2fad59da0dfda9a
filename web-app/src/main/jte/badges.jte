@import dev.turnbook.query.readmodel.MessageSource
@import dev.turnbook.webapp.page.Links
@import dev.turnbook.webapp.page.PageQuery
@param dev.turnbook.query.conversation.ConversationSummary chat
@param PageQuery carried = dev.turnbook.webapp.page.PageQuery.NONE
@if(chat.source() == MessageSource.TRACES)<span class="badge info" title="No transcript was imported">From traces</span>@endif
@if(chat.failed())<a class="badge bad" href="${carried.with("show", "failed").on(Links.conversation(chat.id()))}" title="Open the first failed turn">Failed</a>@endif
@if(chat.differs())<a class="badge warn" href="${carried.with("show", "differs").on(Links.conversation(chat.id()))}" title="Open the first turn whose trace says something else than the transcript">Differs</a>@endif
@if(chat.transcriptExpired())<span class="badge">Transcript expired</span>@endif
@for(var kind : chat.signalKinds())
  !{var words = dev.turnbook.query.conversation.SignalWords.of(kind);}
  <a class="badge signal" href="${carried.with("signal", kind.label()).on(Links.conversation(chat.id()))}" title="${words.meaning()}">${words.name()}</a>
@endfor
