@import dev.turnbook.quality.runs.Run
@param String label
@param String name
@param java.util.List<Run> offered
@param Run chosen
<label>${label}
  <select name="${name}">
    @for(var run : offered)<option value="${run.id()}" selected="${run.id().equals(chosen.id())}">${dev.turnbook.webapp.runs.RunWords.name(run)}</option>@endfor
  </select>
</label>
