@param dev.turnbook.webapp.overview.View view
@param String name
@param String label
@param java.util.List<String> keys
@param String chosen
!{boolean bad = view.problems().containsKey(name);}
<div class="entry">
  <label>${label}
    <select name="${name}" aria-invalid="${bad ? "true" : null}" aria-describedby="${bad ? name + "-problem" : null}">
      @if(!keys.contains(chosen))<option value="${chosen}" selected>${chosen}</option>@endif
      @for(var key : keys)<option value="${key}" selected="${key.equals(chosen)}">${key}</option>@endfor
    </select>
  </label>
  @template.overview.problem(view, name)
</div>
