@import dev.turnbook.webapp.chat.*
@param ChatPage.Model model
!{var chat = model.chat();}
!{var window = model.window();}
!{var places = model.places();}
!{var notes = model.notes();}
!{var panel = notes.panel();}
!{var suites = model.suites();}
!{gg.jte.Content offer = @`@template.suites.offer(suites, chat.id(), suites.adding(chat.id()))`;}
!{var numbers = model.placed().numbers();}
@template.layout(visit = model.visit(), title = chat.externalId() + (model.isPast() ? " at version " + chat.version() : ""), section = "Conversations", style = "review", script = "review", content = @`
<div class="stack" id="chat" data-live="${model.isPast() || model.isWhole() ? null : places.path()}"
     data-turns="${model.placed().turns()}" data-version="${chat.version()}" data-start="${places.start()}" data-max-size="${ChatPage.MAX_SIZE}">
  <div class="stack" data-part="about">
    @if(panel != null && panel.queue() != null)
      @template.review.queue(panel)
    @else
      @template.list.neighbours(chat.id(), model.address().query().get("list"))
    @endif
    @template.chat.header(model.visit(), chat, "Conversation", model.recordings(), model.address().carried(), model.isPast() ? null : @`${offer}@template.suites.offerForm(suites)`)
    @if(model.isPast())
      <p class="notice warn">This is the conversation as it was at version ${chat.version()}, of @template.time(chat.updatedAt()). <a href="${places.latest()}">See it as it is now</a></p>
    @endif
    @if(model.isWhole() && !numbers.isEmpty())
      <p class="notice">This is one part of the conversation, with nothing cut. <a href="${places.turn(numbers.get(0))}">See it among the others</a></p>
    @endif
    @if(chat.transcriptExpired())<p class="notice">The transcript has expired. What its traces say is still here.</p>@endif
    @template.chat.about(chat, model.placed().turns(), notes.chatScores(), model.excerpt("first"), model.isPast())
    @template.review.top(notes, model.excerpt("first"))
    @template.chat.background(window.background(), model.excerpt("first"))
    @if(window.instructions() != null)
      <details class="instructions" data-key="instructions">
        <summary class="muted small">Instructions</summary>
        @template.chat.markdown("system", window.instructions(), model.excerpt("first"))
      </details>
    @endif
  </div>
  @template.chat.finders(places)
  @template.chat.outline(places)
  @template.chat.stepper(places)
  <nav class="row pager" aria-label="Earlier turns" data-part="earlier" hidden="${window.earlier() == null}">
    @if(window.earlier() != null)
      <a class="button" rel="prev" href="${places.at(window.earlier())}">Earlier</a>
      <a href="${places.at("first")}">To the start</a>
    @endif
  </nav>
  <div class="card flush entries">
    @for(int i = 0; i < numbers.size(); i++)
      !{var entry = window.entries().get(i);}
      !{var messages = entry.messages();}
      @template.chat.entry(messages = messages, signals = places.signals(i, messages), turn = entry.turn(), excerpt = model.excerpt(i), key = entry.cursor(), number = numbers.get(i), link = places.turn(numbers.get(i)), target = model.isTarget(i), openSpan = model.span(), notes = notes.ofEntry(i), panel = panel)
    @endfor
    @if(window.entries().isEmpty())<p class="empty muted" data-part="none">There are no messages here.</p>@endif
  </div>
  <nav class="row pager" aria-label="Later turns" data-part="later" hidden="${window.later() == null}">
    @if(window.later() != null)
      <a class="button" rel="next" href="${places.at(window.later())}">Later</a>
      <a href="${places.at("last")}">To the end</a>
    @endif
  </nav>
  <p class="muted small pager" id="live" role="status"></p>
  @if(panel != null)@template.review.panel(panel, model.excerpt("first"), offer)@endif
</div>
`)
