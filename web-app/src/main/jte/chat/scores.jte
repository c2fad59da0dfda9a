@import dev.turnbook.webapp.chat.*
@param java.util.List<dev.turnbook.shared.score.Score> scores
@param Excerpt excerpt
@for(var score : excerpt.of(scores))
  <div class="score small">
    <span class="badge info">${excerpt.label(score.name())}: ${excerpt.label(ValueFormatter.result(score))}</span>
    @if(score.explanation() != null)@template.chat.text(score.explanation(), "words muted", excerpt.among(scores.size()))@endif
  </div>
@endfor
@template.chat.rest(scores.size() - excerpt.items(), "score", excerpt)
