@import dev.turnbook.webapp.page.Links
@param dev.turnbook.webapp.suites.CasePage.Model model
!{var chat = model.chat();}
!{var sent = model.stored().definition().mostMessages();}
<div class="row spread"><h2>What the user said</h2><a href="${Links.conversation(chat.id())}?at=first">Open the chat</a></div>
@if(!chat.messages().isEmpty())
  <ol class="said">
    @for(int i = 0; i < chat.messages().size(); i++)
      <li><p class="words${i < sent ? "" : " muted"}">@if(i >= sent)<span class="badge">Not sent</span> @endif${chat.messages().get(i)}</p></li>
    @endfor
  </ol>
@endif
@if(model.isEditable())
  <label>Messages to send
    <input type="number" name="messages" required min="1" max="${chat.messages().size()}" value="${model.form().fields().get("messages")}">
    <small>From the first. They are sent whatever the agent replies, so it often pays to stop at the one that went wrong.</small>
  </label>
@endif
