@import dev.turnbook.webapp.issues.IssueWords
@param dev.turnbook.webapp.issues.IssuePage.Model model
<section class="card stack">
  <h2>Decisions</h2>
  @if(model.decisions().isEmpty())
    <p class="muted small">Nobody has decided anything about this issue yet.</p>
  @else
    <ul class="lines decisions">
      @for(var decision : model.decisions())
        <li>
          <p>${IssueWords.decision(decision, model.issue())}</p>
          <p class="muted small">@if(decision.found())Found in the database@else<bdi>${decision.actor()}</bdi>@template.keyBadge(decision.actor(), decision.keyId())@endif · @template.time(decision.at())</p>
        </li>
      @endfor
    </ul>
  @endif
</section>
