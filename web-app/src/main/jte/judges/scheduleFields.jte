@param dev.turnbook.webapp.judges.JudgeForm form
<div class="pair">
  @template.judges.field(form, "dailyTokens", "numeric", "For verdicts and trials together. A day begins at midnight UTC.")
  @template.judges.field(form, "quietSeconds", "numeric", "A chat is judged once nothing was added for this long.")
</div>
<div class="pair">
  @template.judges.field(form, "sample", "decimal", "1 judges every chat, and 0.1 a tenth of them.")
  @template.judges.field(form, "sampleWithSignals", "decimal", "Set it higher to favour the chats where something looks wrong.", true)
</div>
@template.judges.filterField(form, "agentName, environment, tool, signal or metadata.plan")
