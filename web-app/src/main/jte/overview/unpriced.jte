@import dev.turnbook.webapp.overview.OverviewPage
@import dev.turnbook.webapp.page.Formats
@param dev.turnbook.webapp.overview.View view
@param long calls
@if(calls > 0)
  <p class="notice warn unpriced">
    The cost leaves out ${Formats.count(calls, "call")} with no price.
    <a href="${view.periodFields().with("by", "model").on(OverviewPage.PATH)}#groups">See which models</a>, and
    @if(view.visit().isAdmin())<a href="/app/settings/prices">set their prices</a>.@else ask an admin to set their prices.@endif
  </p>
@endif
