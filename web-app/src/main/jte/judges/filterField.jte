@param dev.turnbook.webapp.judges.JudgeForm form
@param String examples
<label>${form.label("filter")} (optional)
  <textarea name="filter" rows="2" placeholder="environment=production" aria-invalid="${form.invalid("filter")}" autofocus="${form.isRefused("filter")}">${form.typed().get("filter")}</textarea>
  @template.judges.hint(form, "filter", "One name=value on each line, such as " + examples + ".")
</label>
