@param dev.turnbook.webapp.judges.JudgeForm form
@param String field
@param String mode
@param String hint
@param boolean optional = false
@param String list = null
<label>${form.label(field)}${optional ? " (optional)" : ""}
  <input name="${field}" inputmode="${mode}" list="${list}" value="${form.typed().get(field)}" required="${!optional}" aria-invalid="${form.invalid(field)}" autofocus="${form.isRefused(field)}">
  @template.judges.hint(form, field, hint)
</label>
