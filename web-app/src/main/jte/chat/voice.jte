@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.chat.*
@param dev.turnbook.reader.turn.Voice voice
@param Excerpt excerpt
<div class="row small">
  <span class="badge">Voice</span>
  @if(voice.interrupted())<span class="badge warn" title="The user cut the agent off">Interrupted</span>@endif
  @if(voice.timeToFirstAudioMs() != null)<span>First audio after ${Formats.duration(voice.timeToFirstAudioMs())}</span>@endif
  @if(voice.confidence() != null)<span>Heard with confidence ${ValueFormatter.number(Math.round(voice.confidence() * 100) / 100.0)}</span>@endif
</div>
@for(var recording : excerpt.of(voice.recordings()))
  !{var host = ValueFormatter.host(recording.url());}
  <div class="recording row small">
    @if(host == null || excerpt.cuts(recording.url()))
      @template.chat.text(recording.url(), "words muted", excerpt)
    @else
      <button type="button" data-recording="${recording.url()}">▶ Play</button>
      <span class="muted">${excerpt.label(recording.label())}, from ${excerpt.label(host)}</span>
    @endif
  </div>
@endfor
@template.chat.rest(voice.recordings().size() - excerpt.items(), "recording", excerpt)
