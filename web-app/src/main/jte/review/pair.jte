@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.review.ReviewWords
@param dev.turnbook.quality.review.Agreement pair
@param boolean passOrFail = false
@param String heading = null
!{var answers = pair.answers();}
!{var values = pair.values();}
!{var differing = pair.shared() - pair.agreed();}
<section class="card stack">
  <h2>${heading != null ? heading : pair.a() + " and " + pair.b()}</h2>
  <dl class="facts">
    <div><dt>Both scored</dt><dd>${Formats.number(pair.shared())}</dd></div>
    <div><dt>Same answer</dt><dd>${ReviewWords.percent(pair.agreement())}</dd></div>
    <div><dt>Cohen's kappa</dt><dd>${ReviewWords.decimal(pair.kappa())}</dd></div>
    @if(values != null)
      <div><dt>Mean distance of values</dt><dd>${ReviewWords.decimal(values.meanAbsoluteDifference())}</dd></div>
      <div><dt>Correlation of values</dt><dd>${ReviewWords.decimal(values.correlation())}</dd></div>
    @endif
  </dl>
  @if(pair.kappaUndefined() != null)<p class="muted small">There is no kappa. ${pair.kappaUndefined()}</p>@endif
  @if(pair.incomparable() > 0)<p class="muted small">Left out: ${Formats.count(pair.incomparable(), "subject")} where ${passOrFail ? "one answer is neither a pass nor a fail" : "one gave only a label and the other only a value"}.</p>@endif
  @if(!answers.isEmpty())
    <div class="card flush confusion" tabindex="0">
      <table>
        <caption class="muted small">Rows: ${pair.a()}. Columns: ${pair.b()}.</caption>
        <thead><tr><td></td>@for(var column : answers)<th scope="col">${column}</th>@endfor</tr></thead>
        <tbody>
          @for(var row : answers)
            <tr><th scope="row">${row}</th>@for(var column : answers)<td class="${row.equals(column) ? "same" : null}">${Formats.number(pair.count(row, column))}</td>@endfor</tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
  @if(differing > 0)
    <h3>Where they differ@if(differing > pair.disagreements().size()): ${pair.disagreements().size()} of ${Formats.number(differing)}@endif</h3>
    <ul class="differences">
      @for(var each : pair.disagreements())
        <li><a href="${ReviewWords.link(each.conversationId(), each.target())}">${each.externalId()}</a> <span class="muted">on ${ReviewWords.target(each.target())}:</span> ${each.a()} <span class="muted">against</span> ${each.b()}</li>
      @endfor
    </ul>
  @endif
</section>
