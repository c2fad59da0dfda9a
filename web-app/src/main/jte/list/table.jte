@import dev.turnbook.query.conversation.ConversationSort
@import dev.turnbook.webapp.list.ScoreBadges
@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.page.Links
@param dev.turnbook.webapp.list.ListPage.Model model
!{var items = model.page().items();}
!{var counted = model.turns().counted();}
@if(counted != null)
  <p class="small match-total">${Formats.count(model.matches(), counted)} in ${Formats.count(items.size(), "conversation")}${model.isWholeList() ? "" : " on this page"}</p>
@endif
<div class="card flush">
  <table class="conversations">
    <thead>
      <tr>
        <th>Chat</th>
        <th><span class="unseen">State and scores</span></th>
        <th>Agent, user</th>
        @if(counted != null)<th class="number">${model.turns().heading()}</th>@endif
        @template.list.sortHeading(model.filters(), ConversationSort.TURNS, "Turns")
        @template.list.sortHeading(model.filters(), ConversationSort.DURATION, "Duration")
        <th class="number">Tokens</th>
        @template.list.sortHeading(model.filters(), ConversationSort.COST, "Cost")
        @template.list.sortHeading(model.filters(), ConversationSort.START, "Started")
      </tr>
    </thead>
    <tbody>
      @for(var item : items)
        !{var chat = item.summary();}
        !{var scores = ScoreBadges.of(item.scores());}
        <tr>
          <td>
            <a class="chat" href="${Links.conversation(chat.id())}">${chat.externalId()}</a>
            @if(item.snippet() != null)<p class="muted small words">${item.snippet()}</p>@endif
          </td>
          <td class="state">
            @template.badges(chat)
            @if(item.importCount() > 1)<span class="badge">Imported ${Formats.number(item.importCount())} times</span>@endif
            @for(var score : scores.shown())<span class="badge info score-badge">${score}</span> @endfor
            @if(scores.more() > 0)<span class="badge info">${Formats.count(scores.more(), "more score")}</span>@endif
          </td>
          <td class="wide-only muted"><p class="label">${chat.agentName()}</p><p class="label small">${chat.userId()}</p></td>
          @if(item.matches() != null)<td class="number matches" data-label="${model.turns().heading()}">${Formats.number(item.matches())}</td>@endif
          <td class="number turns" data-label="Turns">@if(item.countedTurns() > 0)${Formats.number(item.countedTurns())}@endif</td>
          <td class="number duration" data-label="Duration">@if(item.durationMs() != null)${Formats.duration(item.durationMs())}@endif</td>
          <td class="number wide-only">@if(chat.turnCount() > 0)${Formats.tokens(chat.usage().usage())}@endif</td>
          <td class="number cost" data-label="Cost">@if(chat.turnCount() > 0)${Formats.cost(chat.usage())}@endif</td>
          <td class="number muted">@template.time(chat.startedAt())</td>
        </tr>
      @endfor
    </tbody>
  </table>
</div>
