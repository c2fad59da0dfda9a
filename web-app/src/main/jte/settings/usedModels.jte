@import dev.turnbook.webapp.page.Formats
@param dev.turnbook.webapp.settings.PricesPage.Model model
@if(model.unpricedCalls() > 0)
  <p class="notice warn">Costs leave out ${Formats.count(model.unpricedCalls(), "unpriced call")}. A price that you set or import holds for past calls too. A call that reports no usage stays unpriced.</p>
@endif
@if(model.used().isEmpty())
  <div class="card empty"><h2>No model calls yet</h2><p>The models that your agents call will show here, with their prices.</p></div>
@else
  <div class="card flush" id="used">
    <table>
      <thead><tr><th>Model in use</th><th class="number wide-only">Tokens</th><th class="number">Cost</th><th class="number"><span class="unseen">Price</span></th></tr></thead>
      <tbody>
        @for(var used : model.used())
          <tr>
            <td>${used.name() == null ? "No model" : used.name()}<div class="muted small">${used.pricedBy()}</div></td>
            <td class="number wide-only">${Formats.tokens(used.usage().usage())}</td>
            <td class="number">
              @if(used.usage().unpricedCalls() == 0)${Formats.cost(used.usage())}
              @else
                @if(used.usage().usage().cost() != null)<div>${Formats.money(used.usage().usage().cost())}</div>@endif
                <span class="badge warn">${Formats.number(used.usage().unpricedCalls())} unpriced</span>
              @endif
            </td>
            <td class="number">@if(used.name() != null)<a href="${model.formLink(used.name())}">Set price</a>@endif</td>
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
  @if(model.truncated())<p class="muted small">There are more models than this table can show.</p>@endif
@endif
