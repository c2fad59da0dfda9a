@param dev.turnbook.webapp.judges.JudgeForm form
@if(form.isRefused(""))<p class="notice bad" role="alert" tabindex="-1" autofocus>${form.error()}</p>@endif
