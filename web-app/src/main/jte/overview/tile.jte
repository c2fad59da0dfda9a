@param dev.turnbook.webapp.overview.Reading reading
<div class="card">
  <dt>${reading.name()}</dt>
  <dd>@template.overview.number(reading)</dd>
  @if(!reading.note().isEmpty())<dd>${reading.note()}</dd>@endif
</div>
