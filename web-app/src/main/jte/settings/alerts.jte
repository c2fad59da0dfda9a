@param dev.turnbook.webapp.settings.AlertsPage.Model model
@template.settings.frame(visit = model.visit(), tab = "Alerts", content = @`
@if(model.made() != null)
  <section class="card stack close made" role="status">
    <h2>Copy the secret for ${model.made().rule().name()} now</h2>
    @template.settings.copy(@`${model.made().secret()}`)
    <p class="muted small">Your receiver verifies the messages with it and any Standard Webhooks library. It is shown only this once.</p>
  </section>
@endif
@for(var rule : model.rules())
  @template.settings.alertRule(model.visit(), rule, model.tests().get(rule.id()))
@endfor
@template.settings.alertForm(model.visit(), model.form())
`)
