@import dev.turnbook.webapp.chat.Excerpt
@import dev.turnbook.webapp.review.*
@param ChatNotes.Note note
@param ReviewPanel panel
@param Excerpt excerpt
@param boolean offered = true
!{var pick = offered ? note.pick() : null;}
@if(pick != null || !note.isEmpty())
  <div class="remarks${note.isEmpty() ? " bare" : ""}">
    @if(pick != null)
      <label class="pick small"><input type="radio" name="on" form="review-form" value="${pick.value()}" checked="${panel.isPicked(pick)}" data-pick="${pick.target().traceId() == null ? "message" : "turn"}" data-words="${pick.words()}">Review ${pick.words()}</label>
    @endif
    @template.chat.scores(note.scores(), excerpt)
    @for(var comment : excerpt.of(note.comments()))
      <div class="comment" data-key="comment ${comment.id()}">
        <div class="row small muted">
          <strong>${excerpt.label(comment.author())}</strong>
          @template.time(comment.at())
          @if(panel != null && panel.isOwn(comment.author()))<button class="quiet" form="withdraw-form" formaction="${panel.withdrawal(comment)}" aria-label="Withdraw your comment">Withdraw</button>@endif
        </div>
        @template.chat.text(comment.text(), "words", excerpt.among(note.comments().size()))
      </div>
    @endfor
    @template.chat.rest(note.comments().size() - excerpt.items(), "comment", excerpt)
  </div>
@endif
