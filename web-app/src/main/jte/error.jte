@param dev.turnbook.webapp.page.ErrorPages.Model page
@template.layout(visit = page.visit(), title = page.title(), content = @`
<div class="empty">
  <h1>${page.title()}</h1>
  <p role="alert">${page.detail()}</p>
  @if(page.history() != null)
    <a class="button" href="${page.history()}">See its history</a>
  @else
    <a class="button" href="/app/conversations">Go to conversations</a>
  @endif
</div>
`)
