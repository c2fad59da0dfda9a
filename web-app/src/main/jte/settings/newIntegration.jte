@param dev.turnbook.webapp.settings.NewIntegrationPage.Model model
!{var guide = model.guide();}
@template.settings.frame(visit = model.visit(), tab = "Integrations", title = "Add " + guide.title(), content = @`
<form class="card stack" method="post" autocomplete="off">
  @template.csrf(model.visit())
  <div><h2>Add ${guide.title()}</h2><p class="muted">${guide.purpose()}</p></div>
  @template.settings.cause(model.error())
  @if(model.webhookPath() != null)@template.settings.webhook(model.serverUrl(), model.webhookPath(), guide.webhookHelp())@endif
  @if(guide.type().isModel())<p class="notice">Everyone who can read this workspace can then ask about a conversation. That sends its stored text to this provider and spends this key's tokens, up to a daily limit.</p>@endif
  <label>Name (optional) <input name="name" value="${model.name()}" placeholder="${guide.type().label()}"><small>${guide.nameHelp()}</small></label>
  @for(var secret : guide.secrets())
    <label>${secret.label()}${guide.requires(secret) ? "" : " (optional)"}
      <input type="password" name="${secret.name()}" autocomplete="new-password" required="${guide.requires(secret)}">
      <small>${secret.help()}</small>
    </label>
  @endfor
  @if(guide.isCalled())
    <label>Address (optional)
      <input name="baseUrl" inputmode="url" value="${model.baseUrl()}" placeholder="${guide.type().defaultBaseUrl()}" list="regions">
      <small>${guide.addressHelp()}</small>
    </label>
    <datalist id="regions">@if(!guide.type().isModel())@for(var host : guide.type().hosts())<option value="https://${host}"></option>@endfor@endif</datalist>
  @endif
  <p class="muted small">Secrets are stored encrypted and never shown again.@if(model.error() != null) Please enter them once more.@endif</p>
  <div class="row"><button class="primary">Add ${guide.title()}</button><a class="button" href="/app/settings/integrations">Cancel</a></div>
</form>
`)
