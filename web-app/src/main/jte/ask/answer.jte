@param dev.turnbook.webapp.ask.AskPage.Model model
!{var answer = model.answer();}
<section class="card stack" id="answer" aria-labelledby="answer-title" tabindex="-1" autofocus>
  <div class="row"><h2 id="answer-title">Answer</h2><span class="badge info">Written by a model</span></div>
  <p class="words" dir="auto">${answer.answer()}</p>
  @if(answer.evidence().isEmpty())
    <p class="notice warn">The model gave no quote that is in this conversation.</p>
  @else
    <h3>Quotes that are in the conversation</h3>
    @for(var citation : answer.evidence())
      <figure>
        <blockquote class="words" dir="auto">${citation.quote()}</blockquote>
        <%-- Leaving this page would lose the answer. --%>
        <figcaption class="small"><a href="${model.link(citation)}" target="_blank">${model.place(citation)}<span class="unseen"> (opens in a new tab)</span></a></figcaption>
      </figure>
    @endfor
  @endif
  @if(answer.shortened() != null)<p class="notice">${answer.shortened()}</p>@endif
  <p class="muted small">${answer.model()} used ${String.format(java.util.Locale.ROOT, "%,d", answer.tokens().total())} tokens. Only the quotes were checked, and the answer may be wrong.</p>
</section>
