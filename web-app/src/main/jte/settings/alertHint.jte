@param dev.turnbook.webapp.settings.AlertForm form
@param String field
@param String hint
@if(form.isRefused(field))<small class="field-error" role="alert">${form.error()}</small>@else<small>${hint}</small>@endif
