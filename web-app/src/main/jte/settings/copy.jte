@param gg.jte.Content content
<div class="copy"><code>${content}</code><button type="button" hidden>Copy</button></div>
