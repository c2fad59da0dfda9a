@import dev.turnbook.infra.app.Formats
@param dev.turnbook.infra.app.unlisted.RawTracePage.Model model
@template.overview.frame(visit = model.visit(), title = "Raw trace", tab = "Unlisted traces", content = @`
<section class="card flush unlisted">
  <header><h2>Trace <code>${model.traceId()}</code></h2><p class="muted small">${Formats.count(model.spans().total(), "span")} as OTLP JSON, earliest first</p></header>
  <ul>
    @for(var span : model.spans().items())
      <li><details open="${model.spans().total() == 1}"><summary>${span.name()} <code class="muted">${span.id()}</code></summary><pre>${model.json(span)}</pre></details></li>
    @endfor
  </ul>
</section>
@template.slicePager(slice = model.spans())
`)
