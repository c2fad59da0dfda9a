@param dev.turnbook.webapp.review.QueuePage.Model model
!{var queue = model.queue();}
@template.layout(visit = model.visit(), title = "End of the queue", section = "Conversations", style = "review", script = "review-end", content = @`
<section class="card empty">
  <h1>${model.skipped() ? "This is the end of the queue" : "Nothing is left to review"}</h1>
  <p><strong>${model.progress()}</strong></p>
  <p>${model.skipped() ? "Those that are left were skipped, or arrived meanwhile." : "This list has no chat without a score of yours."}</p>
  <div class="row">
    @if(model.skipped())<a class="button primary" href="${queue.start()}" data-shortcut="s"><kbd aria-hidden="true">s</kbd>Start on those that are left</a>@endif
    @if(!model.last().isEmpty())<a class="button" href="${model.back()}" data-shortcut="K"><kbd aria-hidden="true">K</kbd>Back</a>@endif
    <a class="button" href="${queue.list()}" data-shortcut="u"><kbd aria-hidden="true">u</kbd>To the list</a>
    <a class="button" href="${queue.agreement()}">Agreement</a>
  </div>
</section>
`)
