@import dev.turnbook.webapp.page.Formats
@param String link
@param long count
@param long conversations
<a class="small count" href="${link}"><strong>${Formats.count(count, "time")}</strong> in ${Formats.count(conversations, "conversation")}</a>
