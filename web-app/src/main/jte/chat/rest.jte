@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.chat.*
@param long count
@param String noun
@param Excerpt excerpt
@if(count > 0)
  <p class="rest muted small">${Formats.count(count, "more " + noun)}. @if(excerpt.link() != null)<a href="${excerpt.link()}">Show all</a>@endif</p>
@endif
