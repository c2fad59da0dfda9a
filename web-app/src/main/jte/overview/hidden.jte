@param dev.turnbook.webapp.page.PageQuery fields
@for(var field : fields.values().entrySet())<input type="hidden" name="${field.getKey()}" value="${field.getValue()}">@endfor
