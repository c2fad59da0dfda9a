@import dev.turnbook.infra.app.Query
@import dev.turnbook.infra.app.overview.OverviewPage
@param dev.turnbook.infra.session.Visit visit
@param String title
@param String tab
@param Query period = dev.turnbook.infra.app.Query.NONE
@param String style = "overview"
@param String script = null
@param gg.jte.Content content
@template.layout(visit = visit, title = title, section = "Overview", style = style, script = script, content = @`
<div class="stack">
  <h1>Overview</h1>
  <nav class="tabs" aria-label="Overview">
    @template.navLink(href = period.on(OverviewPage.PATH), label = "Figures", current = tab)
    @template.navLink(href = period.on(OverviewPage.FAILURES), label = "Failures", current = tab)
    @template.navLink(href = dev.turnbook.infra.app.unlisted.UnlistedPage.PATH, label = "Unlisted traces", current = tab)
  </nav>
  ${content}
</div>
`)
