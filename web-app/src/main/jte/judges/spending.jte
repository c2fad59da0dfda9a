@import dev.turnbook.webapp.page.Formats
@param long tokens
@param java.math.BigDecimal cost
${Formats.count(tokens, "token")}@if(cost != null), ${Formats.money(cost)}@endif
