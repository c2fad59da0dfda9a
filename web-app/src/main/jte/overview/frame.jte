@import dev.turnbook.webapp.page.PageQuery
@import dev.turnbook.webapp.overview.ComparePage
@import dev.turnbook.webapp.overview.FailuresPage
@import dev.turnbook.webapp.overview.OverviewPage
@param dev.turnbook.application.access.session.SignedInSession visit
@param String title
@param String tab
@param PageQuery period = dev.turnbook.webapp.page.PageQuery.NONE
@param String style = "overview"
@param String script = null
@param gg.jte.Content content
@template.layout(visit = visit, title = title, section = "Overview", style = style, script = script, content = @`
<div class="stack">
  <h1>Overview</h1>
  <nav class="tabs" aria-label="Overview">
    @template.navLink(href = period.on(OverviewPage.PATH), label = "Figures", current = tab)
    @template.navLink(href = period.on(FailuresPage.PATH), label = "Failures", current = tab)
    @template.navLink(href = period.on(ComparePage.PATH), label = "Compare", current = tab)
    @template.navLink(href = dev.turnbook.webapp.unlisted.UnlistedPage.PATH, label = "Unlisted traces", current = tab)
  </nav>
  ${content}
</div>
`)
