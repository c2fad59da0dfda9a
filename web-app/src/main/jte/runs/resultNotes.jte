@import dev.turnbook.quality.runs.ResultState
@import dev.turnbook.quality.runs.Run
@import dev.turnbook.webapp.runs.*
@param ResultPage.Model model
!{var result = model.result();}
!{var wrong = result.firstWrongTurn();}
@if(result.wordsDeleted())
  <p class="notice warn">This test's words were deleted by an expiry or an erasure. Only its outcome is kept.</p>
@elseif(!result.state().hasEnded())
  @if(model.run().state() == Run.State.STOPPED)
    <p class="notice warn">The run stopped before this test ended, so it has no chat to show.</p>
  @else
    <p class="notice info">This test has not ${result.state() == ResultState.WAITING ? "begun" : "ended"}. Its chat shows here once it is checked. <a href="${RunLinks.run(result.runId())}">Follow the run</a></p>
  @endif
@elseif(result.error() != null)
  <p class="notice warn">
    @if(wrong == null)The chat could not be played to its end,@else The agent gave no reply in <a href="${RunLinks.turn(result.id(), wrong, null)}">turn ${wrong}</a>,@endif
    which is an error and not a failure. <bdi>${result.error()}</bdi>
  </p>
@elseif(wrong != null)
  <p class="notice bad">It first went wrong in <a href="${RunLinks.turn(result.id(), wrong, null)}">turn ${wrong}</a> of ${result.turns().size()}.</p>
@endif
