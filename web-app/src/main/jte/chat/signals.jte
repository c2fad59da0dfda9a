@param java.util.List<dev.turnbook.webapp.chat.SignalNotes.Note> notes
@param dev.turnbook.webapp.chat.Excerpt excerpt
@if(!notes.isEmpty())
  <ul class="signals small" aria-label="Signals">
    @for(var note : excerpt.of(notes))
      <li><strong title="${note.kind().meaning()}">${note.kind().name()}</strong> <bdi>${note.text()}</bdi></li>
    @endfor
  </ul>
  @template.chat.rest(notes.size() - excerpt.items(), "signal", excerpt)
@endif
