@import dev.turnbook.webapp.overview.Chart
@param Chart chart
<section class="card chart">
  <div class="row spread">
    <h2>${chart.title()}</h2>
    @if(chart.series().size() > 1)<p class="row small muted">@for(var series : chart.series())<span class="key ${series.colour()}">${series.name()}</span>@endfor</p>@endif
  </div>
  @if(chart.isEmpty())
    <p class="none muted">None in this period</p>
  @else
    <%-- The table below has the same values and links, for the keyboard and for screen readers. --%>
    <div class="plot" aria-hidden="true">
      <svg width="100%" height="${Chart.BOTTOM + 24}">
        @for(var tick : chart.ticks())
          <line class="grid" x1="0" x2="100%" y1="${tick.y()}" y2="${tick.y()}"></line>
          <text x="-8" y="${tick.y() + 4}" text-anchor="end">${tick.label()}</text>
        @endfor
        @for(var mark : chart.marks())
          @if(chart.form() == Chart.Form.STACKED_BARS)
            <rect class="${mark.colour()}" x="${chart.x(mark.column() + 0.15)}" width="${chart.x(0.7)}" y="${mark.y()}" height="${mark.height()}"></rect>
          @else
            @if(mark.previousY() != null)<line class="trend ${mark.colour()}" x1="${chart.x(mark.column() - 0.5)}" y1="${mark.previousY()}" x2="${chart.x(mark.column() + 0.5)}" y2="${mark.y()}"></line>@endif
            <circle class="${mark.colour()}" cx="${chart.x(mark.column() + 0.5)}" cy="${mark.y()}" r="${chart.columns().size() > 50 ? "1.5" : "2.5"}"></circle>
          @endif
        @endfor
        @for(int column = 0; column < chart.columns().size(); column++)
          @if(chart.isLabelled(column))<text x="${chart.x(column + 0.5)}" y="${Chart.BOTTOM + 19}" text-anchor="middle">${chart.columns().get(column).label()}</text>@endif
        @endfor
        @for(var link : chart.links().entrySet())
          <a class="column" href="${link.getValue()}" tabindex="-1">
            <rect x="${chart.x(link.getKey())}" width="${chart.x(1)}" y="${Chart.TOP}" height="${Chart.BOTTOM - Chart.TOP}"></rect>
            <text x="100%" y="18" text-anchor="end">${chart.reading(link.getKey())}</text>
          </a>
        @endfor
      </svg>
    </div>
    <details>
      <summary class="muted small">Values<span class="unseen"> of ${chart.title()}</span></summary>
      <table>
        <thead><tr><th scope="col">Time</th>@for(var series : chart.series())<th scope="col" class="number">${series.name()}</th>@endfor</tr></thead>
        <tbody>
          @for(var link : chart.links().entrySet())
            <tr>
              <th scope="row">${chart.columns().get(link.getKey()).title()}</th>
              @for(var series : chart.series())<td class="number"><a href="${link.getValue()}">${chart.value(series, link.getKey())}</a></td>@endfor
            </tr>
          @endfor
        </tbody>
      </table>
    </details>
  @endif
</section>
