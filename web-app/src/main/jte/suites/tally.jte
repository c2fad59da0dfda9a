@import dev.turnbook.quality.runs.Run
@import dev.turnbook.webapp.page.Formats
@param Run run
!{var tests = run.tests();}
@if(tests.passed() > 0)<span class="badge good">${Formats.number(tests.passed())} passed</span>@endif
@if(tests.failed() > 0)<span class="badge bad">${Formats.number(tests.failed())} failed</span>@endif
@if(tests.undecided() > 0)<span class="badge warn">${Formats.number(tests.undecided())} undecided</span>@endif
@if(tests.errors() > 0)<span class="badge warn">${Formats.count(tests.errors(), "error")}</span>@endif
@if(run.state() == Run.State.RUNNING)<span class="badge info">Running</span>@elseif(run.state() == Run.State.STOPPED)<span class="badge">Stopped</span>@endif
