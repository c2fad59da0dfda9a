@import dev.turnbook.query.readmodel.MessageSource
@param dev.turnbook.query.conversation.ConversationSummary chat
@if(chat.source() == MessageSource.TRACES)<span class="badge info" title="No transcript was imported">From traces</span>@endif
@if(chat.failed())<span class="badge bad">Failed</span>@endif
@if(chat.differs())<span class="badge warn" title="A trace says something else than the transcript">Differs</span>@endif
@if(chat.transcriptExpired())<span class="badge">Transcript expired</span>@endif
