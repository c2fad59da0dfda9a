@import dev.turnbook.webapp.chat.SpanPage
@param java.util.List<dev.turnbook.webapp.unlisted.UnlistedPage.Unlisted> items
@for(var item : items)
  <li>
    <div class="row spread">
      <div><h3>${item.title()}</h3><p class="muted small">${item.detail()} · @template.time(item.at())</p></div>
      @if(item.traceId() != null)<a class="small" href="${SpanPage.link(java.util.List.of(item.traceId()), null)}">Raw trace</a>@endif
    </div>
    @if(!item.findings().isEmpty())
      <div class="advice small">
        @for(var finding : item.findings())<p>${finding.cause()} <strong>What to do:</strong> ${finding.advice()}</p>@endfor
      </div>
    @endif
  </li>
@endfor
