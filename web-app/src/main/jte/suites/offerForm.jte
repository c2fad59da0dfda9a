@import dev.turnbook.webapp.suites.SuiteOffer
@param SuiteOffer offer
@param String lead = null
@if(offer.mayAddAny())
  <form class="suite-offer small" id="${SuiteOffer.FORM}" method="post" action="${offer.action()}" hidden="${offer.choices().size() < 2}">
    @template.csrf(offer.visit())
    @if(offer.choices().size() > 1)
      @if(lead != null)<span class="muted">${lead}</span>@endif
      <select name="suite" aria-label="Suite to add to">@for(var suite : offer.choices())<option value="${suite.id()}">${suite.name()}</option>@endfor</select>
    @endif
  </form>
@endif
