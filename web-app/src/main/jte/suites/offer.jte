@import dev.turnbook.webapp.suites.SuiteOffer
@param SuiteOffer offer
@param String conversation
@param String action
!{var holders = offer.holding(conversation);}
@if(offer.mayAdd(conversation))
  <button class="add-to-suite" form="${SuiteOffer.FORM}" formaction="${action}">Add to a suite</button>
@elseif(!holders.isEmpty())
  <a class="is-case small" href="${offer.caseIn(holders.get(0), conversation)}">A case of <bdi>${holders.get(0).name()}</bdi>@if(holders.size() > 1) and ${holders.size() - 1} more@endif</a>
@endif
