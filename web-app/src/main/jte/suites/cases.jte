@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.suites.*
@param SuitePage.Model model
!{var suite = model.suite();}
!{var shownAssertions = 4;}
<section class="card stack close">
  <div class="row spread">
    <h2>${suite.cases() == 0 ? "No cases yet" : Formats.count(suite.cases(), "case")}</h2>
    @if(model.mayChange())
      <div class="row close">
        <a class="button" href="${SuiteLinks.newCase(suite)}">Add a script</a>
        <a class="button" href="${SuiteLinks.newCase(suite)}?kind=${CaseForm.PERSONA}">Add a persona</a>
      </div>
    @endif
  </div>
  @if(suite.cases() == 0)
    <p class="muted">A case is a script of messages, a persona with a goal, or a real chat. Add a chat from <a href="/app/conversations">its page</a> or from <a href="/app/issues">an issue</a>.</p>
  @else
    <ul class="listed">
      @for(var each : model.cases().items())
        !{var assertions = each.definition().assertions();}
        <li>
          <div class="row spread"><a class="name" href="${SuiteLinks.testCase(suite, each)}"><bdi>${each.name()}</bdi></a><span class="muted small">${SuiteWords.kind(each.definition())}</span></div>
          @if(assertions.isEmpty())
            <p class="small"><span class="badge warn">No assertions</span> <span class="muted">Its result stays undecided.</span></p>
          @else
            <ul class="claims muted small">
              @for(var assertion : assertions.subList(0, Math.min(assertions.size(), shownAssertions)))<li>${SuiteWords.line(assertion)}</li>@endfor
              @if(assertions.size() > shownAssertions)<li>${assertions.size() - shownAssertions} more</li>@endif
            </ul>
          @endif
        </li>
      @endfor
    </ul>
    @template.slicePager(model.cases(), model.query())
  @endif
</section>
