@import dev.turnbook.webapp.overview.Period
@param Period period
@param dev.turnbook.webapp.page.PageQuery query
<div class="row spread">
  <nav class="choices" aria-label="Period">
    @for(int days : Period.PRESETS)
      <a href="?days=${days}" aria-current="${!query.has("last") && period.days().size() == days ? "page" : null}">${days} days</a>
    @endfor
  </nav>
  <form class="period">
    <input type="date" name="first" value="${period.first().toString()}" aria-label="First day" required>
    <span class="muted">to</span>
    <input type="date" name="last" value="${period.last().toString()}" aria-label="Last day" required>
    <button>Show</button>
  </form>
</div>
