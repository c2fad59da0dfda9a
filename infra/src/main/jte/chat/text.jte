@import dev.turnbook.infra.app.chat.*
@param String text
@param String style
@param Excerpt excerpt
<div class="${style}">${excerpt.of(text)}</div>@if(excerpt.cuts(text))@template.chat.rest(text.length() - excerpt.chars(), "character", excerpt)@endif