@param dev.turnbook.webapp.overview.Reading reading
@if(reading.link() == null)${reading.value()}@else<a href="${reading.link()}">${reading.value()}</a>@endif
