@param dev.turnbook.infra.session.Visit visit
<input type="hidden" name="csrf" value="${visit.csrf()}">
