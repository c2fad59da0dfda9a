@param dev.turnbook.webapp.settings.KeysPage.Model model
!{var form = model.form();}
@template.settings.frame(visit = model.visit(), tab = "Keys", content = @`
@if(model.made() != null)
  <section class="card stack close made" role="status">
    <h2>Copy the key for ${model.made().name()} now</h2>
    @template.settings.copy(@`${model.made().key()}`)
    <p class="muted small">It is shown only this once. If you lose it, revoke it and make another.</p>
  </section>
@endif
<form class="card stack" method="post" action="/app/settings/keys">
  @template.csrf(model.visit())
  <h2>Make a key</h2>
  @template.settings.cause(form.error())
  <label>Name <input name="name" value="${form.name()}" autocomplete="off" required><small>History and the access log show it beside what the key did.</small></label>
  <fieldset class="stack close">
    <legend>Scopes</legend>
    <label><input type="checkbox" name="scopes" value="ingest" checked="${form.scopes().contains("ingest")}"><span>ingest <span class="muted">sends traces and transcripts</span></span></label>
    <label><input type="checkbox" name="scopes" value="read" checked="${form.scopes().contains("read")}"><span>read <span class="muted">reads conversations, here and by the API</span></span></label>
    <label><input type="checkbox" name="scopes" value="admin" checked="${form.scopes().contains("admin")}"><span>admin <span class="muted">does both, erases, and changes settings</span></span></label>
  </fieldset>
  <div class="row"><button class="primary">Make the key</button></div>
</form>
@if(!model.page().items().isEmpty())@template.settings.keyTable(model.visit(), model.page())@endif
@if(model.visit().isOperator())<p class="muted small">The server's admin key, which you signed in with, is not listed and cannot be revoked here.</p>@endif
`)
