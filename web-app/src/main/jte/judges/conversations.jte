@import dev.turnbook.quality.judges.Judgements
@import dev.turnbook.webapp.judges.*
@import dev.turnbook.webapp.page.Links
@param JudgesPage.InState model
!{var judge = model.judge();}
!{var chats = model.page().items();}
!{var hasCauses = chats.stream().anyMatch(chat -> chat.cause() != null);}
@template.judges.frame(visit = model.visit(), title = JudgeWords.state(model.state()) + " · Chats of " + judge.name(), judge = judge, content = @`
<nav class="choices" aria-label="State">
  @for(var state : Judgements.State.values())
    <a href="${JudgeLinks.conversations(judge, state, null)}" aria-current="${state == model.state() ? "true" : null}">${JudgeWords.state(state)}</a>
  @endfor
</nav>
@if(chats.isEmpty())
  <div class="card empty"><p>No chat is in this state.</p></div>
@else
  <div class="card flush">
    <table>
      <thead><tr><th scope="col">Chat</th><th scope="col">Last active</th>@if(hasCauses)<th scope="col">Cause</th>@endif</tr></thead>
      <tbody>
        @for(var chat : chats)
          <tr>
            <td><a href="${Links.conversation(chat.conversationId())}"><bdi>${chat.externalId() == null ? "Erased" : chat.externalId()}</bdi></a></td>
            <td>@template.time(chat.activeAt())</td>
            @if(hasCauses)<td>${chat.cause()}</td>@endif
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
@endif
@if(model.page().nextCursor() != null)<div class="row"><a class="button" rel="next" href="${JudgeLinks.conversations(judge, model.state(), model.page().nextCursor())}">Older</a></div>@endif
`)
