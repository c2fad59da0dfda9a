@import dev.turnbook.webapp.overview.ComparePage
@param dev.turnbook.webapp.overview.View view
@param dev.turnbook.webapp.overview.PeriodFigures figures
!{var by = figures.by();}
!{var rows = figures.rows().items();}
<div class="row spread" id="groups">
  <h2>By ${by.noun()}</h2>
  @if(figures.rows().total() > 1)<a href="${view.periodFields().with("by", by.field()).on(ComparePage.PATH)}">Compare two ${by.noun()}s</a>@endif
</div>
@template.overview.groupChoices(view = view, anchor = "#groups")
@if(figures.truncated())<p class="notice warn">There are too many groups to count them all. Choose a shorter period. The totals above are whole.</p>@endif
@if(!rows.isEmpty())
  <div class="card flush" role="region" aria-label="Figures by ${by.noun()}" tabindex="0">
    <table class="groups">
      <thead><tr><th scope="col">${by.title()}</th>@for(var cell : rows.get(0).cells())<th scope="col" class="number">${cell.name()}</th>@endfor</tr></thead>
      <tbody>
        @for(var row : rows)
          <tr>
            <th scope="row">@if(row.key().isEmpty())<span class="muted">No ${by.noun()}</span>@else${row.key()}@endif</th>
            @for(var cell : row.cells())<td class="number">@template.overview.number(cell)<small>${cell.note()}</small></td>@endfor
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
@endif
@template.slicePager(figures.rows(), view.query())
