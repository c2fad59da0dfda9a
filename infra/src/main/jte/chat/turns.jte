@import dev.turnbook.infra.app.chat.*
@param java.util.List<dev.turnbook.query.conversation.TurnView> turns
<%-- Turns that belong to no conversation. The page needs the style and the script "chat". --%>
!{var excerpt = Excerpt.preview(null);}
<div class="card flush entries">
  @for(var turn : turns)
    <article class="entry">
      <div class="said">
        @if(turn.user() != null)@template.chat.bubble("user", turn.user(), excerpt)@endif
        @if(turn.assistant() != null)@template.chat.bubble("assistant", turn.assistant(), excerpt)@endif
      </div>
      <div class="made">@template.chat.steps(turn = turn, excerpt = excerpt)</div>
    </article>
  @endfor
</div>
