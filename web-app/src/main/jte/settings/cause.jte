@param String cause
@if(cause != null)<p class="notice bad" role="alert">${cause}</p>@endif
