@import dev.turnbook.webapp.chat.*
@param ValueFormatter.Said part
@param Excerpt excerpt
@if(part.title() == null)
  @template.chat.bubble(part.role(), part.text(), excerpt)
@else
  <details class="aside ${part.role()}" data-key="${part.key()}">
    <summary class="muted small">${excerpt.label(part.title())}</summary>
    @template.chat.text(part.text(), "value", excerpt)
  </details>
@endif
