@param dev.turnbook.webapp.review.ReviewPanel panel
<nav class="row spread small" aria-label="The queue">
  <a href="${panel.queue().list()}" data-shortcut="u">← Leave the queue</a>
  <a href="${panel.queue().agreement()}">Agreement</a>
</nav>
