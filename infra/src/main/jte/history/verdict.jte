@import dev.turnbook.infra.app.Formats
@param dev.turnbook.infra.proof.Verdict verdict
@if(!verdict.ok())
  <p class="notice bad" role="alert"><strong>The record is broken.</strong> ${verdict.broken().toString()}</p>
@elseif(verdict.waiting() > 0)
  <p class="notice warn" role="status"><strong>No verdict yet.</strong> Some of its content is being deleted. Verify again shortly.</p>
@else
  <p class="notice good" role="status"><strong>The record is intact.</strong> Checked: ${Formats.count(verdict.events(), "event")} and ${Formats.count(verdict.payloads(), "stored item")}. To check the whole log against its signed checkpoints too, run <code>turnbook verify</code>.</p>
@endif
