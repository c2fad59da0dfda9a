@param dev.turnbook.webapp.issues.ModelForm form
@if(form.problem() != null)<p class="notice bad" role="alert">${form.problem()}</p>@endif
<div class="model-fields">
  <label>Connection
    <select name="integration">
      @for(var connection : form.connections())
        <option value="${connection.id()}" selected="${connection.id().equals(form.typed().get("integration"))}">${connection.name()}</option>
      @endfor
    </select>
  </label>
  <label>Model <input name="model" required maxlength="200" value="${form.typed().get("model")}" spellcheck="false"></label>
</div>
