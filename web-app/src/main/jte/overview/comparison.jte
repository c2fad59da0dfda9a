@param dev.turnbook.webapp.overview.View view
@param dev.turnbook.webapp.overview.ComparisonTable table
<div class="card flush">
  <table class="comparison">
    <thead>
      <tr>
        <th scope="col">Measure</th>
        <th scope="col" class="number">${table.nameOfA()}</th>
        <th scope="col" class="number">${table.nameOfB()}</th>
        <th scope="col" class="number wide-only">Difference<small>95% interval</small></th>
        <th scope="col" class="verdict">Verdict</th>
      </tr>
    </thead>
    <tbody>
      @for(var size : table.sizes())
        <tr>
          <th scope="row">${size.a().name()}</th>
          <td class="number">@template.overview.number(size.a())</td>
          <td class="number">@template.overview.number(size.b())</td>
        </tr>
      @endfor
      @for(var row : table.rows())
        <tr>
          <th scope="row">${row.a().name()}</th>
          <td class="number">@template.overview.number(row.a())</td>
          <td class="number">@template.overview.number(row.b())</td>
          <td class="number wide-only">${row.gap()}<small>${row.interval()}</small></td>
          <td class="verdict"><span class="badge ${row.tone()}">${row.badge()}</span> ${row.difference().summary()}</td>
        </tr>
      @endfor
    </tbody>
  </table>
</div>
@template.overview.unpriced(view, table.unpricedCalls())
<p class="muted small">The evidence is counted in conversations, since the turns of one are not independent. About one interval in twenty misses the true difference, and groups that served different users or tasks can differ for that reason alone.</p>
