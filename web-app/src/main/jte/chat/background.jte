@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.chat.*
@param java.util.List<dev.turnbook.query.conversation.BackgroundView> all
@param Excerpt excerpt
@if(!all.isEmpty())
  <details class="background" data-key="background">
    <summary class="muted small">Background work (${Formats.number(all.size())})</summary>
    @for(var work : excerpt.of(all))
      <div class="row small muted">
        <strong>${excerpt.label(work.name())}</strong>
        @template.time(work.startedAt())
        @if(work.model() != null)<span>${excerpt.label(work.model())}</span>@endif
        <span>${ValueFormatter.usage(work.usage())}</span>
        @if(work.error() != null)<span class="badge bad">Failed</span><span>${excerpt.label(work.error())}</span>@endif
        <a href="${SpanPage.link(java.util.List.of(work.traceId()), null)}">Trace</a>
      </div>
    @endfor
    @template.chat.rest(all.size() - excerpt.items(), "trace", excerpt)
  </details>
@endif
