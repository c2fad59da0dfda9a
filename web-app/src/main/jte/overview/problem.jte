@param dev.turnbook.webapp.overview.View view
@param String field
@if(view.problems().containsKey(field))<span class="problem" id="${field}-problem" role="alert">${view.problems().get(field)}</span>@endif
