@import dev.turnbook.webapp.chat.ValueFormatter
@import dev.turnbook.webapp.judges.JudgeWords
@param String conversation
@param dev.turnbook.shared.score.Score verdict
@param boolean stale
@param boolean asJudged
!{var judging = verdict.judge();}
<div class="judged small">
  <div class="row">
    <span class="badge ${JudgeWords.look(verdict.label())}"><bdi>${verdict.name()}</bdi>: ${ValueFormatter.result(verdict)}</span>
    @if(stale)<span class="badge warn">Stale</span>@endif
    @if(judging.shortened() != null)<span class="badge warn">Shortened</span>@endif
    <span class="muted">Written by a model: <bdi>${judging.model()}</bdi>, judge version ${judging.version()}</span>
  </div>
  @if(verdict.explanation() != null)<div class="words" dir="auto">${verdict.explanation()}</div>@endif
  @if(verdict.evidence() != null && !verdict.evidence().isEmpty())
    <ul class="quotes">
      @for(var evidence : verdict.evidence())
        <li><a href="${JudgeWords.link(conversation, verdict, evidence, asJudged)}">${JudgeWords.place(evidence)}: “<bdi>${evidence.quote()}</bdi>”</a></li>
      @endfor
    </ul>
  @endif
  @if(stale)<p class="muted">The chat has changed since the judge read it.</p>@endif
  @if(judging.shortened() != null)<p class="muted">${judging.shortened()}</p>@endif
</div>
