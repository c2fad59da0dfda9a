@import dev.turnbook.webapp.page.Links
@param dev.turnbook.webapp.list.ListFilters filters
@param dev.turnbook.query.conversation.ConversationSort sort
@param String label
<th class="number" aria-sort="${filters.isSortedBy(sort) ? "descending" : null}"><a class="by-${sort.label()}" href="${filters.sortedBy(sort).on(Links.CONVERSATIONS)}">${label}</a></th>
