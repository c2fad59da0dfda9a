@import dev.turnbook.webapp.page.Formats
@param dev.turnbook.webapp.privacy.PersonPage.Model model
!{var found = model.dryRun();}
!{var form = model.form();}
!{var field = form.by().equals("userId") ? "user id" : form.by().equals("externalId") ? "chat id" : form.key();}
<section class="card stack" id="dry-run">
  <h2>Dry run</h2>
  @if(found.neverSeen())
    <p class="notice warn" role="status">The chat id <strong class="words">${form.value()}</strong> was never seen in this workspace. Check its spelling. Erasing it still blocks it.</p>
  @elseif(found.holdsNothing() && found.alreadyErased() == 0)
    <p class="notice warn" role="status">Nothing matches the <span class="words">${field} <strong>${form.value()}</strong></span>. Check its spelling, letter case and spaces.</p>
  @else
    <p role="status">Found ${Formats.count(found.chatCount(), "chat")} with the <span class="words">${field} <strong>${form.value()}</strong></span>.@if(found.alreadyErased() > 0) Erased already: ${Formats.count(found.alreadyErased(), "chat")}.@endif</p>
  @endif
  @if(found.chatCount() > 0)
    <ul class="matches" aria-label="Chats">
      @for(var chat : found.chats())
        <li><a class="words" href="${chat.link()}" target="_blank">${chat.chatId()}</a>@if(!chat.isConversation()) <span class="badge">No conversation</span>@endif</li>
      @endfor
    </ul>
    @if(found.chatCount() > found.chats().size())<p class="muted">Only ${Formats.number(found.chats().size())} are listed. The download and the erasure cover them all.</p>@endif
  @endif
  @if(found.heldTraces() > 0)<p>In no chat: ${Formats.count(found.heldTraces(), "held trace")}.</p>@endif
  @if(!found.alertRules().isEmpty())<p>An erasure also deletes ${Formats.count(found.alertRules().size(), "alert rule")} with this value as a filter: <span class="words">${String.join(", ", found.alertRules())}</span>.</p>@endif
  @if(!found.judges().isEmpty())<p>An erasure also deletes ${Formats.count(found.judges().size(), "judge")} with this value as a filter: <span class="words">${String.join(", ", found.judges())}</span>.</p>@endif
  <form class="row" id="export" method="post" action="/app/audit/person/export" data-download>
    @template.privacy.selector(model)
    <button>Download their data</button>
    <span class="muted small">Every version of all that an erasure would delete, as JSON Lines. The access log records it.</span>
  </form>
</section>
<form class="card stack" id="erase" method="post" action="/app/audit/person/erase">
  @template.privacy.selector(model)
  <input type="hidden" name="request" value="${model.request()}">
  <input type="hidden" name="fingerprint" value="${found.fingerprint()}">
  @if(found.holdsNothing())
    <h2>Record an erasure anyway?</h2>
    <p>There is nothing to delete, and the receipt will say so.</p>
  @else
    <h2>Erase ${Formats.count(found.chatCount(), "chat")}@if(found.heldTraces() > 0) and ${Formats.count(found.heldTraces(), "held trace")}@endif?</h2>
    <p>Messages, instructions, metadata, spans, scores and chat ids are deleted, in every version, and later traces and imports for these chat ids are turned away. The histories stay, without content. Backups and exports made before now still hold the data.</p>
  @endif
  @template.privacy.confirmation(model.reference())
  <div class="row"><button class="danger">Erase for good</button><a class="button" href="/app/audit/person">Cancel</a></div>
</form>
