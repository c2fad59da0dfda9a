@param dev.turnbook.application.access.session.SignedInSession visit
@param dev.turnbook.query.paging.Page<dev.turnbook.application.rebuild.GenerationRegistry.Change> page
<div class="card flush">
  <table class="changes">
    <thead><tr><th>Conversation</th><th>What differs</th></tr></thead>
    <tbody>
      @for(var change : page.items())
        <tr>
          <td>
            @if(change.workspace().equals(visit.workspace()))
              <a href="${dev.turnbook.webapp.page.Links.conversation(change.id())}"><code>${change.id()}</code></a>
            @else
              <code>${change.id()}</code> <span class="muted small">in another workspace</span>
            @endif
          </td>
          <td>@for(var difference : change.differences())<span class="badge">${difference.label()}</span> @endfor</td>
        </tr>
      @endfor
    </tbody>
  </table>
</div>
@if(page.nextCursor() != null)<div class="row"><a class="button" rel="next" href="/app/settings/rebuilds?cursor=${page.nextCursor()}">More</a></div>@endif
