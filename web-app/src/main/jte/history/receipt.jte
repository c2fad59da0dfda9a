@param dev.turnbook.webapp.history.ErasurePage.Model model
!{var erasure = model.erasure();}
@template.history.frame(visit = model.visit(), chat = model.chat(), title = "Erasure receipt", content = @`
<section class="card stack narrow">
  <h2>Receipt</h2>
  <p class="notice good" role="status">The conversation was erased, and its chat id is blocked.</p>
  <dl class="facts">
    <div><dt>Erased</dt><dd>@template.time(erasure.erasedAt())</dd></div>
    <div><dt>By the key</dt><dd>${erasure.actor()}</dd></div>
    <div><dt>Version</dt><dd>${erasure.version()}</dd></div>
    <div><dt>Conversation</dt><dd><code>${erasure.id()}</code></dd></div>
  </dl>
  <p class="muted small">Keep a copy. With it, <code>turnbook restore</code> erases the conversation from an older backup too.</p>
  <pre class="receipt">${model.receipt()}</pre>
  <div class="row">
    <a class="button" href="${model.chat().link("history")}">Show the history</a>
    <a class="button" href="/app/conversations">Go to conversations</a>
  </div>
</section>
`)
