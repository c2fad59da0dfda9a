@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.page.Links
@param java.util.List<dev.turnbook.query.conversation.ListedConversation> items
<div class="card flush">
  <table class="conversations">
    <thead>
      <tr>
        <th>Chat</th>
        <th><span class="unseen">State</span></th>
        <th class="wide-only">Agent</th>
        <th class="wide-only">User</th>
        <th class="number wide-only">Turns</th>
        <th class="number wide-only">Tokens</th>
        <th class="number">Started</th>
      </tr>
    </thead>
    <tbody>
      @for(var item : items)
        !{var chat = item.summary();}
        <tr>
          <td>
            <a class="chat" href="${Links.conversation(chat.id())}">${chat.externalId()}</a>
            @if(item.snippet() != null)<p class="muted small words">${item.snippet()}</p>@endif
          </td>
          <td class="state">@template.badges(chat)</td>
          <td class="wide-only muted label">${chat.agentName()}</td>
          <td class="wide-only muted label">${chat.userId()}</td>
          <td class="number wide-only">${Formats.number(chat.turnCount())}</td>
          <td class="number wide-only">${Formats.tokens(chat.usage().usage())}</td>
          <td class="number muted">@template.time(chat.startedAt())</td>
        </tr>
      @endfor
    </tbody>
  </table>
</div>
