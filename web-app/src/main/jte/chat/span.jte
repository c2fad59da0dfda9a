@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.chat.*
@param SpanPage.Model model
!{var excerpt = model.excerpt();}
@template.layout(visit = model.visit(), title = "Raw span", section = "Conversations", style = "chat", content = @`
<div class="stack">
  <h1>${excerpt.label(model.span().name())}</h1>
  <dl class="facts">
    <div><dt>Trace</dt><dd><code>${model.span().traceId()}</code></dd></div>
    <div><dt>Span</dt><dd><code>${model.span().id()}</code></dd></div>
  </dl>
  <div class="raw-span">
    <nav class="card" aria-label="Spans of this trace">
      <p class="muted small">@if(model.near().size() < model.total())${model.near().size()} of @endif${Formats.count(model.total(), "span")}</p>
      @for(var span : model.near())
        <a href="${SpanPage.link(java.util.List.of(span.traceId()), span.id())}" aria-current="${span.id().equals(model.span().id()) ? "page" : null}">${span.name().isBlank() ? span.id() : excerpt.label(span.name())}</a>
      @endfor
    </nav>
    <div class="stack">
      <pre>${excerpt.of(model.json())}</pre>
      @template.chat.rest(model.json().length() - excerpt.chars(), "character", excerpt)
    </div>
  </div>
</div>
`)
