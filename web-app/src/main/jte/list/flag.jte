@param dev.turnbook.webapp.page.PageQuery query
@param String name
@param String label
<label><input type="checkbox" name="${name}" value="true" checked="${query.get(name).equalsIgnoreCase("true")}">${label}</label>
