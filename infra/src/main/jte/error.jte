@param dev.turnbook.infra.app.ErrorPages.Model page
@template.layout(visit = page.visit(), title = page.title(), content = @`
<div class="empty">
  <h1>${page.title()}</h1>
  <p role="alert">${page.detail()}</p>
  <a class="button" href="/app/conversations">Go to conversations</a>
</div>
`)
