@param dev.turnbook.application.access.session.SignedInSession visit
<input type="hidden" name="csrf" value="${visit.csrf()}">
