@import dev.turnbook.webapp.chat.*
@param java.util.List<tools.jackson.databind.JsonNode> messages
@param dev.turnbook.query.conversation.TurnView turn
@param Excerpt excerpt
@param dev.turnbook.webapp.review.ChatNotes.OfEntry notes
@param dev.turnbook.webapp.review.ReviewPanel panel
@param String key
@param dev.turnbook.query.conversation.TurnNumber number
@param String link
@param SignalNotes signals = SignalNotes.NONE
@param boolean target = false
@param String openSpan = ""
<article class="entry${target ? " target" : ""}" data-part="${key}" data-turn="${number.toString()}" aria-label="Turn ${number.toString()}" tabindex="-1" autofocus="${target}">
  <div class="said">
    <a class="turn-number" href="${link}" title="${number.extra() == 0 ? null : "These messages are not counted as a turn of their own"}">Turn ${number.toString()}</a>
    !{var parts = ValueFormatter.said(messages);}
    !{var words = parts.stream().filter(part -> part.title() == null).map(ValueFormatter.Said::text).toList();}
    !{var folded = FoldedParts.of(parts, excerpt.items());}
    <%-- The last part is the reply, which shows however many tool calls came before it. --%>
    @for(var part : parts)
      !{var isLast = part.key() == parts.size() - 1;}
      @if(isLast)@template.chat.gap(folded.keys().size(), folded.failed(), "part", excerpt)@endif
      @if(!folded.keys().contains(part.key()))
        !{var peers = part.title() == null ? words.size() : parts.size();}
        @if(signals.marked().contains(part.key()))
          <div class="pointed" data-unsourced="${signals.values().isEmpty() ? null : signals.values()}">
            <span class="unseen">A signal points at this:</span>
            @template.chat.part(part, excerpt.among(peers), turn)
          </div>
        @else
          @template.chat.part(part, excerpt.among(peers), turn)
        @endif
      @endif
      @for(var note : notes.afterPart().get(part.key()))@template.review.note(note, panel, excerpt, !folded.keys().contains(part.key()))@endfor
    @endfor
    @if(turn != null && (turn.differs() || messages.isEmpty()))
      @template.chat.traced(turn, messages.isEmpty(), parts, excerpt)
    @endif
    @template.chat.signals(signals.notes(), excerpt)
  </div>
  <div class="made">
    @if(turn != null)
      @template.chat.steps(turn = turn, excerpt = excerpt, openSpan = target ? openSpan : "")
      @for(var note : notes.ofTurn())@template.review.note(note, panel, excerpt)@endfor
    @else
      <p class="muted small wide-only">No trace</p>
    @endif
  </div>
</article>
