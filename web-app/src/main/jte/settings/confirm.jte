@param dev.turnbook.application.access.session.SignedInSession visit
@param String id
@param String label
@param String question
@param String action
@param String look = "danger"
@param gg.jte.Content content
<button type="button" popovertarget="${id}">${label}…</button>
<div popover id="${id}" class="card confirm" role="dialog" aria-label="${question}">
  <form class="stack" method="post" action="${action}">
    @template.csrf(visit)
    <h2>${question}</h2>
    <p>${content}</p>
    <div class="row">
      <button class="${look}">${label}</button>
      <button type="button" popovertarget="${id}" popovertargetaction="hide" autofocus>Cancel</button>
    </div>
  </form>
</div>
