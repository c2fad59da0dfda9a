@param String serverUrl
@param String path
@param String help
<div class="stack close">
  <h3>Webhook address</h3>
  @template.settings.copy(@`<span data-origin>${serverUrl}</span>${path}`)
  <p class="muted small">${help} If the internet reaches this server by another address, put that before /webhooks.</p>
</div>
