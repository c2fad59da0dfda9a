@param dev.turnbook.application.access.session.SignedInSession visit
@param dev.turnbook.webapp.settings.AlertForm form
!{var typed = form.typed();}
<form class="card stack alert-form" method="post" action="/app/settings/alerts" autocomplete="off">
  @template.csrf(visit)
  <div><h2>Add a rule</h2><p class="muted">You get one message when it starts to hold and one when it ends, with a link and none of your users' words.</p></div>
  @if(form.isRefused("") && form.error() != null)<p class="notice bad" role="alert" tabindex="-1" autofocus>${form.error()}</p>@endif
  <label>Name
    <input name="name" value="${typed.get("name")}" required aria-invalid="${form.invalid("name")}" autofocus="${form.isRefused("name")}">
    @template.settings.alertHint(form, "name", "It heads every message.")
  </label>
  <div class="pair">
    <label>Figure
      <select name="metric">
        <option value="failureRate">Failure rate</option>
        <option value="toolFailureRate" selected="${form.isChosen("metric", "toolFailureRate")}">Tool failure rate</option>
        <option value="latencyP95" selected="${form.isChosen("metric", "latencyP95")}">Latency, 95th percentile</option>
        <option value="cost" selected="${form.isChosen("metric", "cost")}">Cost</option>
        <option value="turns" selected="${form.isChosen("metric", "turns")}">Number of turns</option>
        <option value="regressedIssues" selected="${form.isChosen("metric", "regressedIssues")}">Resolved issues that occurred again</option>
        <option value="score." selected="${form.isChosen("metric", "score.")}">Mean of a score</option>
      </select>
    </label>
    <label class="score-name">Score name
      <input name="score" value="${typed.get("score")}" aria-invalid="${form.invalid("score")}" autofocus="${form.isRefused("score")}">
      @template.settings.alertHint(form, "score", "As your traces or scorers give it.")
    </label>
  </div>
  <div class="pair">
    <label>Alert when it is
      <select name="direction">
        <option value="above">Above</option>
        <option value="below" selected="${form.isChosen("direction", "below")}">Below</option>
      </select>
    </label>
    <label>Threshold
      <input name="threshold" inputmode="decimal" value="${typed.get("threshold")}" required aria-invalid="${form.invalid("threshold")}" autofocus="${form.isRefused("threshold")}">
      @template.settings.alertHint(form, "threshold", "A rate of 0.05 is 5%. Latency is in milliseconds, and cost in US dollars.")
    </label>
  </div>
  <div class="pair">
    <label>Window in minutes
      <input name="windowMinutes" inputmode="numeric" value="${typed.get("windowMinutes")}" required aria-invalid="${form.invalid("windowMinutes")}" autofocus="${form.isRefused("windowMinutes")}">
      @template.settings.alertHint(form, "windowMinutes", "The figure covers the turns of this last stretch of time.")
    </label>
    <label>Fewest turns (optional)
      <input name="minTurns" inputmode="numeric" value="${typed.get("minTurns")}" aria-invalid="${form.invalid("minTurns")}" autofocus="${form.isRefused("minTurns")}">
      @template.settings.alertHint(form, "minTurns", "With fewer in the window, the rule does not start.")
    </label>
  </div>
  <label>Filter (optional)
    <textarea name="filter" rows="2" placeholder="environment=production" aria-invalid="${form.invalid("filter")}" autofocus="${form.isRefused("filter")}">${typed.get("filter")}</textarea>
    @template.settings.alertHint(form, "filter", "One name=value on each line, such as agentName, agentVersion, model, tool, signal or metadata.plan.")
  </label>
  <div class="pair">
    <label>Send to
      <select name="format">
        <option value="slack">Slack</option>
        <option value="standard" selected="${form.isChosen("format", "standard")}">A signed webhook</option>
      </select>
    </label>
    <label>Webhook URL
      <input name="url" inputmode="url" placeholder="https://hooks.slack.com/services/…" required aria-invalid="${form.invalid("url")}" autofocus="${form.isRefused("url")}">
      @template.settings.alertHint(form, "url", "A host other than Slack's must be in the server's TURNBOOK_OUTBOUND_HOSTS.")
    </label>
  </div>
  <p class="muted small">The URL is stored encrypted and never shown again.@if(form.error() != null) Please enter it once more.@endif</p>
  <div class="row"><button class="primary">Add the rule</button></div>
</form>
