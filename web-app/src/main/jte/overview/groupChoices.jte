@import dev.turnbook.webapp.overview.GroupChoice
@param dev.turnbook.webapp.overview.View view
@param String anchor = ""
@param boolean withPeriod = false
!{var current = view.valueOf("by", GroupChoice.ALL.get(0).field());}
<nav class="choices" aria-label="Group by">
  @for(var choice : GroupChoice.ALL)
    <a href="${view.periodFields().with("by", choice.field()).on("") + anchor}" aria-current="${choice.field().equals(current) ? "page" : null}">${choice.title()}</a>
  @endfor
  @if(withPeriod)<a href="${view.periodFields().with("by", "period").on("")}" aria-current="${current.equals("period") ? "page" : null}">Earlier period</a>@endif
</nav>
@template.overview.problem(view, "by")
