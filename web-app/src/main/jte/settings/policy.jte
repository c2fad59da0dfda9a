@import dev.turnbook.webapp.page.Formats
@param dev.turnbook.command.privacy.retention.RetentionPolicy policy
!{var longer = policy.keepLonger();}
<ul class="policy">
  <li>Traces are @if(policy.traceDays() == null)kept for ever.@else deleted after <strong>${Formats.count(policy.traceDays(), "day")}</strong>.@endif</li>
  @if(longer != null)
    <li>Traces that @if(longer.failed())failed @if(longer.slowerThanMs() != null)or @endif@endif
      @if(longer.slowerThanMs() != null)have a turn slower than ${Formats.number(longer.slowerThanMs())} ms @endif
      are kept for <strong>${Formats.count(longer.days(), "day")}</strong>.</li>
  @endif
  @if(policy.attributes() != null)
    <li>These attributes are deleted after <strong>${Formats.count(policy.attributes().days(), "day")}</strong>: @for(var name : policy.attributes().names())<code>${name}</code> @endfor</li>
  @endif
  <li>Transcripts are @if(policy.transcriptDays() == null)kept for ever.@else deleted after <strong>${Formats.count(policy.transcriptDays(), "day")}</strong>.@endif</li>
</ul>
