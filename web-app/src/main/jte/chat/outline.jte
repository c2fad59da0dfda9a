@import dev.turnbook.query.conversation.*
@import dev.turnbook.webapp.chat.*
@import dev.turnbook.webapp.page.Formats
@param ChatPlaces places
!{var outline = places.placed().outline();}
<div data-part="outline" hidden="${!places.placed().hasProblems()}">
  @if(places.placed().hasProblems())
    <details class="outline" data-key="outline" open="${places.address().query().has("outline")}">
      <summary class="muted small" data-shortcut="o">Where things went wrong</summary>
      <div id="problems" class="card small" data-piece="${places.edition()}">
        @if(outline == null)
          <a href="${places.outline(0)}" data-fills data-at-once>List the turns</a>
        @else
          !{var to = outline.from() + outline.lines().size();}
          <ol>
            @for(var line : outline.lines())
              <li><a href="${places.problem(line)}">
                <strong>Turn ${line.number().toString()}</strong>
                @for(var kind : line.kinds())<span class="badge ${kind == TurnProblem.Kind.DIFFERS ? "warn" : "bad"}">${ChatPlaces.label(kind)}</span>@endfor
                @for(var signal : line.signals())<span class="badge signal">${SignalWords.of(signal).name()}</span>@endfor
                <span class="why" dir="auto">${ChatPlaces.words(line.first())}</span>
              </a></li>
            @endfor
          </ol>
          @if(outline.lines().size() < outline.total())
            <div class="row">
              <span class="muted">@if(!outline.lines().isEmpty())${Formats.number(outline.from() + 1)} to ${Formats.number(to)} of @endif${Formats.count(outline.total(), "turn")}</span>
              @if(outline.from() > 0)<a href="${places.outline(Math.min(outline.from(), outline.total()) - PlacedWindow.Outline.SIZE)}" data-fills>Earlier problems</a>@endif
              @if(to < outline.total())<a href="${places.outline(to)}" data-fills>Later problems</a>@endif
            </div>
          @endif
        @endif
      </div>
    </details>
  @endif
</div>
