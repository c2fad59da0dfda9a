@import dev.turnbook.shared.score.Target
@import dev.turnbook.webapp.review.*
@param ChatNotes notes
@param dev.turnbook.webapp.chat.Excerpt excerpt
!{var all = notes.atTop();}
@for(var note : excerpt.of(all))
  <div class="remarks">
    @if(!note.target().equals(Target.CONVERSATION))<a class="small" href="${notes.link(note.target())}">On ${ReviewWords.target(note.target())}</a>@endif
    @template.review.note(note, notes.panel(), excerpt)
  </div>
@endfor
@template.chat.rest(all.size() - excerpt.items(), "remark", excerpt)
