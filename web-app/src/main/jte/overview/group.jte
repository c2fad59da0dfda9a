@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.page.Links
@param dev.turnbook.query.figures.failures.FailureGroup group
@param int examples
<article class="card group">
  <div class="row spread">
    <h3><span class="badge">${group.kind()}</span> ${group.name()}</h3>
    <p class="small"><strong>${Formats.count(group.count(), "time")}</strong> <span class="muted">in ${Formats.count(group.conversations(), "conversation")}, first on @template.time(group.firstSeen())</span></p>
  </div>
  <p class="pattern words">${group.pattern()}</p>
  <ul class="small" aria-label="Latest examples">
    @for(var example : group.examples().stream().limit(examples).toList())
      <li>
        <a href="${Links.turn(example.conversationId(), example.traceId(), example.spanId())}">${example.externalId()}</a>
        <span class="muted words">${example.error().equals(group.pattern()) ? "" : example.error()}</span>
        <span class="muted">@template.time(example.at())</span>
      </li>
    @endfor
  </ul>
</article>
