@import dev.turnbook.webapp.runs.*
@param dev.turnbook.quality.runs.Run run
@param dev.turnbook.quality.runs.RunReport.CaseReport report
<td>
  @if(report == null)
    <span class="muted">Not in this run</span>
  @else
    @template.runs.trials(run, report.results())
    @if(report.figures().tests() > 0)
      <p class="muted small">@if(report.figures().traced() == 0)No trace@else<span class="unseen">Cost per test: </span>${RunWords.costPerTest(report.figures())}@endif · <span class="unseen">Median latency: </span>${RunWords.latency(report.figures().latencyP50Ms())}</p>
    @endif
  @endif
</td>
