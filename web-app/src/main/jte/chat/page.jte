@import dev.turnbook.webapp.chat.*
@import dev.turnbook.webapp.page.Links
@param ChatPage.Model model
!{var chat = model.chat();}
!{var window = model.window();}
@template.layout(visit = model.visit(), title = "Conversation", section = "Conversations", style = "chat", script = "chat", content = @`
<div class="stack" id="chat" data-live="${model.isPast() || model.isWhole() ? null : Links.conversation(chat.id())}"
     data-version="${chat.version()}" data-start="${model.start()}" data-size="${ChatPage.SIZE}" data-max-size="${ChatPage.MAX_SIZE}">
  <div class="stack" data-part="about">
    @template.chat.header(model.visit(), chat, "Conversation")
    @if(model.isPast())
      <p class="notice warn">This is the conversation as it was at version ${chat.version()}, of @template.time(chat.updatedAt()). <a href="${Links.conversation(chat.id())}">See it as it is now</a></p>
    @endif
    @if(model.isWhole())
      <p class="notice">This is one part of the conversation, with nothing cut. <a href="${model.at(model.start())}">See it among the others</a></p>
    @endif
    @if(chat.transcriptExpired())<p class="notice">The transcript has expired. What its traces say is still here.</p>@endif
    @template.chat.about(chat, window.scores(), model.excerpt("first"))
    @template.chat.background(window.background(), model.excerpt("first"))
    @if(window.instructions() != null)
      <details class="instructions" data-key="instructions">
        <summary class="muted small">Instructions</summary>
        @template.chat.text(window.instructions(), "words", model.excerpt("first"))
      </details>
    @endif
  </div>
  <nav class="row pager" aria-label="Earlier turns" data-part="earlier" hidden="${window.earlier() == null}">
    @if(window.earlier() != null)
      <a class="button" rel="prev" href="${model.at(window.earlier())}">Earlier</a>
      <a href="${model.at("first")}">To the start</a>
    @endif
  </nav>
  <div class="card flush entries">
    @for(var entry : window.entries())
      @template.chat.entry(messages = entry.messages(), turn = entry.turn(), excerpt = model.excerpt(entry.cursor()), key = entry.cursor(), target = model.isTarget(entry), openSpan = model.span())
    @endfor
    @if(window.entries().isEmpty())<p class="empty muted" data-part="none">There are no messages here.</p>@endif
  </div>
  <nav class="row pager" aria-label="Later turns" data-part="later" hidden="${window.later() == null}">
    @if(window.later() != null)
      <a class="button" rel="next" href="${model.at(window.later())}">Later</a>
      <a href="${model.at("")}">To the end</a>
    @endif
  </nav>
  <p class="muted small pager" id="live" role="status"></p>
</div>
`)
