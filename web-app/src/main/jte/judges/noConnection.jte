<div class="card empty">
  <h2>Connect a model first</h2>
  <p>A judge is a model that reads each finished chat and answers one question about it, such as whether the user's problem was solved. Turnbook has no model of its own, and sends nothing to yours until you try a judge or let it go live.</p>
  <div class="row">
    <a class="button primary" href="/app/settings/integrations/new/openai">Connect an OpenAI-compatible server</a>
    <a class="button" href="/app/settings/integrations/new/anthropic">Connect Anthropic</a>
  </div>
</div>
