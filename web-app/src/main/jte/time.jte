@param java.time.Instant time
<time datetime="${time.toString()}" title="${time.toString()}">${dev.turnbook.webapp.page.Formats.time(time)}</time>
