@import dev.turnbook.webapp.issues.IssueLinks
@import dev.turnbook.webapp.page.Formats
@param dev.turnbook.quality.issues.Issue issue
<section class="card stack">
  <h2>Agent versions</h2>
  @if(issue.agentVersions().stream().allMatch(each -> each.version() == null))
    <p class="muted small">These turns name no agent version. Send one to see which release an issue came with.</p>
  @else
    <ul class="lines versions">
      @for(var each : issue.agentVersions())
        <li>
          <div class="row spread">
            @if(each.version() == null)<span>No version</span>@else<a href="${IssueLinks.conversations(issue, each.version())}"><bdi>${each.version()}</bdi></a>@endif
            <span class="small">${Formats.count(each.occurrences(), "occurrence")}</span>
          </div>
          <p class="muted small">Last seen @template.time(each.lastSeen())</p>
        </li>
      @endfor
    </ul>
  @endif
</section>
