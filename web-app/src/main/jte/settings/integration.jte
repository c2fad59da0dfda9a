@param dev.turnbook.application.access.session.SignedInSession visit
@param dev.turnbook.application.integration.IntegrationView view
@param String serverUrl
!{var guide = dev.turnbook.webapp.settings.ProviderGuide.of(view.type());}
!{var deliveries = view.deliveries();}
!{var path = "/app/settings/integrations/" + view.id();}
<section class="card stack integration" id="${view.id()}">
  <div class="row spread">
    <div class="row">
      <h2>${view.name()}</h2>
      @if(view.lastError() != null || deliveries.lastWasRefused())<span class="state badge bad">Failing</span>
      @elseif(view.lastSuccessAt() != null)<span class="state badge good">Working</span>
      @else<span class="state badge">Not used yet</span>@endif
    </div>
    <div class="row">
      @if(guide.isCalled())<form method="post" action="${path}/test">@template.csrf(visit)<button>Test</button></form>@endif
      @template.settings.confirm(visit = visit, id = "remove-" + view.id(), label = "Remove", question = "Remove " + view.name() + "?", action = path + "/remove", content = @`${guide.removal()}`)
    </div>
  </div>
  <dl class="facts">
    <div><dt>Type</dt><dd>${guide.title()}</dd></div>
    @if(view.baseUrl() != null)<div><dt>Address</dt><dd>${view.baseUrl()}</dd></div>@endif
    <div><dt>Added</dt><dd>@template.time(view.createdAt())</dd></div>
    <div><dt>Last success</dt><dd>@if(view.lastSuccessAt() == null)None yet@else@template.time(view.lastSuccessAt())@endif</dd></div>
    @if(deliveries.refused() > 0)<div class="refused"><dt>Refused webhooks</dt><dd>${deliveries.refused()}, the last on @template.time(deliveries.lastRefusedAt())</dd></div>@endif
  </dl>
  @if(deliveries.lastWasRefused())<p class="notice bad">${deliveries.lastRefusal()}.</p>@endif
  @if(dev.turnbook.webapp.page.Notice.at(view.id()) != null)
    @template.notice(view.id())
  @elseif(view.lastError() != null)
    <p class="notice bad">@template.time(view.lastErrorAt()): ${view.lastError()}</p>
  @endif
  @if(view.webhookPath() != null)@template.settings.webhook(serverUrl, view.webhookPath(), guide.webhookHelp())@endif
</section>
