@param dev.turnbook.application.access.session.SignedInSession visit
@param String wanted
<p class="muted small">To ask for ${wanted}, @if(visit.isAdmin())<a href="/app/settings/integrations">connect a model</a>@else an admin must connect a model@endif.</p>
