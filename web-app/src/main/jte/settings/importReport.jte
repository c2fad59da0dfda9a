@import dev.turnbook.webapp.page.Formats
@param dev.turnbook.webapp.settings.ImportPage.Report report
!{var imported = report.imported();}
!{var refused = report.refused();}
<div class="stack report">
  <p class="notice ${refused.isEmpty() ? "good" : imported.isEmpty() ? "bad" : "warn"}">Imported ${Formats.count(imported.size(), "transcript")}@if(!refused.isEmpty()); ${Formats.number(refused.size())} refused@endif.</p>
  @for(var note : report.notes())<p class="muted small note">${note}</p>@endfor
  @if(!refused.isEmpty())
    <div class="card flush">
      <table class="refused">
        <thead><tr><th>Place</th><th>Why it was refused</th></tr></thead>
        <tbody>@for(var row : refused)<tr><td class="muted">${row.place()}</td><td>${row.cause()}</td></tr>@endfor</tbody>
      </table>
    </div>
  @endif
  @if(!imported.isEmpty())
    <div class="card flush">
      <table class="imported">
        <thead><tr><th>Place</th><th>Chat</th><th class="number">Transcript</th></tr></thead>
        <tbody>
          @for(var row : imported)
            <tr>
              <td class="muted">${row.place()}</td>
              <td><a href="${dev.turnbook.webapp.page.Links.conversation(row.receipt().id())}">${row.receipt().externalId()}</a></td>
              <td class="number">@if(row.receipt().created())<span class="badge good">New</span>@else<span class="badge info">Replaced</span>@endif</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
</div>
