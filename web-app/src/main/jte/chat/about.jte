@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.chat.*
@param dev.turnbook.query.conversation.ConversationSummary chat
@param int turns
@param java.util.List<dev.turnbook.shared.score.Score> scores
@param Excerpt excerpt
@param boolean isPast = false
!{var metadata = ValueFormatter.metadata(chat);}
<dl class="facts">
  <div><dt>Started</dt><dd>@template.time(chat.startedAt())</dd></div>
  <div><dt>Turns</dt><dd>${Formats.number(turns)}</dd></div>
  @for(var fact : ValueFormatter.labels(chat))<div><dt>${fact.name()}</dt><dd>${fact.value()}</dd></div>@endfor
</dl>
!{var plainScores = scores.stream().filter(score -> score.judge() == null).toList();}
@template.chat.scores(plainScores, excerpt)
@for(var verdict : scores.stream().filter(score -> score.judge() != null).toList())
  !{var stale = Boolean.TRUE.equals(verdict.stale());}
  @template.judges.verdict(chat.id(), verdict, stale, stale || isPast)
@endfor
@if(!metadata.isEmpty())
  <details class="metadata" data-key="metadata">
    <summary class="muted small">Metadata (${Formats.number(metadata.size())})</summary>
    <dl class="facts">
      @for(var fact : excerpt.of(metadata))
        <div><dt>${excerpt.label(fact.name())}</dt><dd>@template.chat.text(fact.value(), "words", excerpt.among(metadata.size()))</dd></div>
      @endfor
    </dl>
    @template.chat.rest(metadata.size() - excerpt.items(), "field", excerpt)
  </details>
@endif
