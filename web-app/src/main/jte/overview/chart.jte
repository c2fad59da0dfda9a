@import dev.turnbook.webapp.overview.Chart
@param Chart chart
<section class="card chart">
  <div class="row spread">
    <h2>${chart.title()}</h2>
    <p class="row small muted">@for(var series : chart.series())<span class="key ${series.colour()}">${series.name()}</span>@endfor</p>
  </div>
  @if(chart.isEmpty())
    <p class="none muted">None in this period</p>
  @else
    <div class="plot">
      <svg width="100%" height="${Chart.BOTTOM + 24}" role="img" aria-label="${chart.title()} by day. The values follow as a table.">
        @for(var tick : chart.ticks())
          <line class="grid" x1="0" x2="100%" y1="${tick.y()}" y2="${tick.y()}"></line>
          <text x="-8" y="${tick.y() + 4}" text-anchor="end">${tick.label()}</text>
        @endfor
        @for(var mark : chart.marks())
          @if(chart.form() == Chart.Form.STACKED_BARS)
            <rect class="${mark.colour()}" x="${chart.x(mark.day() + 0.15)}" width="${chart.x(0.7)}" y="${mark.y()}" height="${mark.height()}"></rect>
          @else
            @if(mark.previousY() != null)<line class="trend ${mark.colour()}" x1="${chart.x(mark.day() - 0.5)}" y1="${mark.previousY()}" x2="${chart.x(mark.day() + 0.5)}" y2="${mark.y()}"></line>@endif
            <circle class="${mark.colour()}" cx="${chart.x(mark.day() + 0.5)}" cy="${mark.y()}" r="${chart.days().size() > 31 ? "1.5" : "2.5"}"></circle>
          @endif
        @endfor
        @for(int day = 0; day < chart.days().size(); day++)
          @if(chart.isLabelled(day))<text x="${chart.x(day + 0.5)}" y="${Chart.BOTTOM + 19}" text-anchor="middle">${chart.label(day)}</text>@endif
          <g class="day">
            <rect x="${chart.x(day)}" width="${chart.x(1)}" y="${Chart.TOP}" height="${Chart.BOTTOM - Chart.TOP}"></rect>
            <text x="100%" y="18" text-anchor="end">${chart.reading(day)}</text>
          </g>
        @endfor
      </svg>
    </div>
    <details>
      <summary class="muted small">Values</summary>
      <table>
        <thead><tr><th scope="col">Day</th>@for(var series : chart.series())<th scope="col" class="number">${series.name()}</th>@endfor</tr></thead>
        <tbody>
          @for(int day = 0; day < chart.days().size(); day++)
            @if(chart.hasValues(day))<tr><th scope="row">${chart.label(day)}</th>@for(var series : chart.series())<td class="number">${chart.value(series, day)}</td>@endfor</tr>@endif
          @endfor
        </tbody>
      </table>
    </details>
  @endif
</section>
