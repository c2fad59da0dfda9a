@param java.time.Instant time
<time datetime="${time.toString()}" title="${time.toString()}">${dev.turnbook.infra.app.Formats.time(time)}</time>
