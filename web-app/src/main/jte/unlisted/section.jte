@param String kind
@param String title
@param String reason
@param dev.turnbook.query.paging.Page<?> page
@param gg.jte.Content content
<section class="card flush unlisted" id="${kind}">
  <header><h2>${title}</h2><p class="muted small">${reason}</p></header>
  <ul>
    ${content}
    @if(page.nextCursor() != null)
      <li><a class="button" rel="next" href="?kind=${kind}&amp;cursor=${page.nextCursor()}">More</a></li>
    @elseif(page.items().isEmpty())
      <li class="muted">None</li>
    @endif
  </ul>
</section>
