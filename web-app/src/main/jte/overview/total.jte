@param dev.turnbook.webapp.overview.View view
@param dev.turnbook.query.figures.failures.FailureTotal total
<div class="row spread">
  <h3><span class="badge">${total.kind()}</span> ${total.name()}</h3>
  @template.overview.failureCount(view.period().chats().withFailure(total.id()), total.count(), total.conversations())
</div>
