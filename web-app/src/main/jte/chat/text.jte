@import dev.turnbook.webapp.chat.*
@param String text
@param String style
@param Excerpt excerpt
<div class="${style}">${excerpt.of(text)}</div>@if(excerpt.cuts(text))@template.chat.rest(text.length() - excerpt.chars(), "character", excerpt)@endif