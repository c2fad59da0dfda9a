@import dev.turnbook.webapp.runs.*
@param ResultPage.Model model
@param dev.turnbook.quality.runs.Finding finding
@param boolean atItsTurn
<li>
  @template.runs.badge(StateBadge.of(finding.state()))
  <div>
    <p class="claim"><bdi>${finding.description()}</bdi></p>
    <p class="small">
      <bdi class="muted">${finding.detail()}</bdi>
      @if(finding.turn() != null && !(atItsTurn && finding.spanId() == null))
        <a href="${RunLinks.turn(model.result().id(), finding.turn(), finding.spanId())}">${atItsTurn ? "Open the step" : (finding.spanId() == null ? "Turn " : "The step in turn ") + finding.turn()}</a>
      @endif
    </p>
    @if(finding.evidence() != null && !finding.evidence().isEmpty())
      <div class="judged small">
        <span class="muted">Quotes chosen by a model</span>
        <ul class="quotes">
          @for(var quote : finding.evidence())
            !{var source = model.chat().source(quote);}
            <li>@if(source.link() == null)${source.name()}@else<a href="${source.link()}">${source.name()}</a>@endif: “<bdi>${quote.quote()}</bdi>”</li>
          @endfor
        </ul>
      </div>
    @endif
  </div>
</li>
