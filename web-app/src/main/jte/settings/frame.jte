@param dev.turnbook.application.access.session.SignedInSession visit
@param String tab
@param String title = null
@param String style = "settings"
@param String script = "settings"
@param gg.jte.Content content
@template.layout(visit = visit, title = title == null ? tab : title, section = "Settings", style = style, script = script, content = @`
<div class="stack">
  <h1>Settings</h1>
  <nav class="tabs" aria-label="Settings">
    @template.navLink(href = "/app/settings/integrations", label = "Integrations", current = tab)
    @template.navLink(href = "/app/settings/alerts", label = "Alerts", current = tab)
    @template.navLink(href = "/app/settings/judges", label = "Judges", current = tab)
    @template.navLink(href = "/app/settings/labels", label = "Labels", current = tab)
    @template.navLink(href = "/app/settings/members", label = "Members", current = tab)
    @template.navLink(href = "/app/settings/keys", label = "Keys", current = tab)
    @template.navLink(href = "/app/settings/retention", label = "Retention", current = tab)
    @template.navLink(href = "/app/settings/prices", label = "Prices", current = tab)
    @template.navLink(href = "/app/settings/import", label = "Import", current = tab)
    @if(visit.isOperator())@template.navLink(href = "/app/settings/rebuilds", label = "Rebuilds", current = tab)@endif
  </nav>
  <div class="stack settings">${content}</div>
</div>
`)
