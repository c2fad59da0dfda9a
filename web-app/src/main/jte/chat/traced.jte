@import dev.turnbook.webapp.chat.*
@param dev.turnbook.query.conversation.TurnView turn
@param boolean unmatched
@param java.util.List<String> shown
@param Excerpt excerpt
@if(turn.user() == null && turn.assistant() == null)
  <p class="muted small">This turn has no words.</p>
@else
  <div class="traced${unmatched ? "" : " differs"}">
    <h2>${unmatched ? "This turn matches no message. Its trace says:" : "The trace says something else:"}</h2>
    @if(turn.user() != null && (turn.assistant() == null || shown.indexOf(turn.user()) != 0))<div><span class="muted small">User</span>@template.chat.text(turn.user(), "words", excerpt)</div>@endif
    @if(turn.assistant() != null)<div><span class="muted small">Assistant</span>@template.chat.text(turn.assistant(), "words", excerpt)</div>@endif
  </div>
@endif
