@import dev.turnbook.webapp.issues.Trend
@param Trend trend
!{var bars = trend.bars();}
<svg class="small-trend" viewBox="0 0 ${bars.size()} ${Trend.SMALL_HEIGHT}" preserveAspectRatio="none" role="img" aria-label="${trend.summary()}">
  @for(int i = 0; i < bars.size(); i++)
    @if(bars.get(i) > 0)<rect x="${i}.1" width="0.8" y="${Trend.SMALL_HEIGHT - bars.get(i)}" height="${bars.get(i)}"></rect>@endif
  @endfor
</svg>
