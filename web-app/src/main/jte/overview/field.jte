@param dev.turnbook.webapp.overview.View view
@param String name
@param String label
@param String type
@param Object usual
@param String placeholder = null
!{boolean bad = view.problems().containsKey(name);}
<div class="entry">
  <label>${label}<input type="${type}" name="${name}" value="${view.valueOf(name, usual)}" placeholder="${placeholder}" aria-invalid="${bad ? "true" : null}" aria-describedby="${bad ? name + "-problem" : null}"></label>
  @template.overview.problem(view, name)
</div>
