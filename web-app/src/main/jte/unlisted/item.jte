@param dev.turnbook.webapp.unlisted.Unlisted item
!{var services = item.sample().shownServices();}
<li>
  <div class="row spread">
    <div>
      <h3>${item.title()}</h3>
      <p class="muted small about">@if(!services.isEmpty())Service <bdi>${services}</bdi> · @endif@for(var fact : item.facts())<bdi>${fact}</bdi> · @endfor@template.time(item.at())</p>
    </div>
    @if(item.link() != null)<a class="small" href="${item.link().address()}">${item.link().label()}<span class="unseen"> of ${item.title()}</span></a>@endif
  </div>
  @if(!item.findings().isEmpty())
    <div class="advice small">
      @for(var finding : item.findings())<p>${finding.cause()} <strong>What to do:</strong> ${finding.advice()}</p>@endfor
    </div>
  @endif
</li>
