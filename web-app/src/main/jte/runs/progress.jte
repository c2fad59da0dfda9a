@import dev.turnbook.quality.runs.Run
@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.runs.*
@param Run run
!{var tests = run.tests();}
<div class="stack close" id="run-progress" data-state="${run.state().label()}">
  <div class="row tally" role="status">
    <strong>${Formats.count(tests.total(), "test")}</strong>
    @for(var badge : StateBadge.counting(tests))@template.runs.badge(badge)@endfor
  </div>
  @if(run.state() == Run.State.RUNNING)
    <progress max="${tests.total()}" value="${tests.total() - tests.unfinished()}" aria-label="Tests that have ended"></progress>
  @elseif(run.state() == Run.State.STOPPED)
    <p class="notice warn">The runner ended or fell silent before the last test.</p>
  @endif
</div>
