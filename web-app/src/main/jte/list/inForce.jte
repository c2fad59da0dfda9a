@import dev.turnbook.webapp.list.ListResults
@import dev.turnbook.webapp.page.Formats
@import org.springframework.util.StringUtils
@param dev.turnbook.webapp.list.ListPage.Model model
!{var results = model.results();}
!{var conditions = model.conditions();}
<div class="row in-force">
  @if(results.empty() == null)<h2 class="total">${StringUtils.capitalize(ListResults.inWords(results.count()))}</h2>@endif
  @for(int i = 0; i < conditions.size(); i++)
    !{var condition = conditions.get(i);}
    @if(condition.ofTurn() && (i == 0 || !conditions.get(i - 1).ofTurn()))<span class="muted small">With a turn that</span>@endif
    <span class="condition"><bdi>${condition.words()}</bdi><a href="${model.filters().without(condition.parameters()).link()}" aria-label="Remove the condition: ${condition.words()}">×</a></span>
  @endfor
  @if(conditions.size() > 1)<a class="small" href="/app/conversations">Clear all</a>@endif
  @if(model.counted() != null && !results.rows().isEmpty())
    <p class="muted small match-total">${Formats.count(results.matches(), model.counted())} in ${Formats.count(results.rows().size(), "conversation")}${results.sheet().isWholeList() ? "" : " on this page"}</p>
  @endif
  @if(!results.rows().isEmpty() && model.visit().grant().allows(dev.turnbook.shared.identity.Scope.REVIEW))
    <a class="button review-these" href="${model.filters().reviewLink()}">Review these</a>
  @endif
</div>
@if(model.filters().signalMeaning() != null)<p class="muted small meaning">${model.filters().signalMeaning()}</p>@endif
