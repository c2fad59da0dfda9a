@param dev.turnbook.webapp.judges.JudgeForm form
@param String field
@param String hint
@if(form.isRefused(field))<small class="field-error" role="alert">${form.error()}</small>@else<small>${hint}</small>@endif
