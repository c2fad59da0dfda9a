@import dev.turnbook.command.provider.integration.Provider
@import dev.turnbook.webapp.settings.ProviderGuide
@param dev.turnbook.webapp.settings.IntegrationsPage.Model model
@template.settings.frame(visit = model.visit(), tab = "Integrations", content = @`
@if(model.items().isEmpty())
  <p class="muted">No integration yet. Add one to bring in traces or calls from a provider, or to connect a model. An agent that sends OpenTelemetry needs only a <a href="/app/settings/keys">key</a>.</p>
@endif
@for(var item : model.items())
  @template.settings.integration(model.visit(), item, model.serverUrl())
@endfor
<h2>Add an integration</h2>
<div class="providers">
  @for(var type : Provider.values())
    !{var guide = ProviderGuide.of(type);}
    <a class="card" href="/app/settings/integrations/new/${type.label()}"><strong>${guide.title()}</strong><span class="muted small">${guide.purpose()}</span></a>
  @endfor
</div>
`)
