@import dev.turnbook.quality.judges.Rubric
@import dev.turnbook.webapp.judges.*
@param JudgeFormPages.Model model
!{var form = model.form();}
<label>${form.label("rubric")}
  <select name="rubric" aria-invalid="${form.invalid("rubric")}">
    @for(var rubric : Rubric.values())
      <option value="${rubric.label()}" data-question="${rubric.question()}" selected="${form.isChosen("rubric", rubric.label())}">${JudgeWords.rubric(rubric)}</option>
    @endfor
    <option value="${JudgeForm.OWN_PROMPT}" selected="${form.isChosen("rubric", JudgeForm.OWN_PROMPT)}">My own question</option>
  </select>
  @if(form.isRefused("rubric"))@template.judges.hint(form, "rubric", "")@else<small id="rubric-question"></small>@endif
</label>
<label class="own-prompt">${form.label("prompt")}
  <textarea name="prompt" rows="5" dir="auto" aria-invalid="${form.invalid("prompt")}" autofocus="${form.isRefused("prompt")}">${form.typed().get("prompt")}</textarea>
  @template.judges.hint(form, "prompt", "Ask so that yes is a pass. Turnbook adds the chat and the form of the answer.")
</label>
<div class="pair">
  <label>${form.label("integration")}
    <select name="integration" aria-invalid="${form.invalid("integration")}">
      @for(var connection : model.connections())
        <option value="${connection.id()}" selected="${form.isChosen("integration", connection.id())}">${connection.name()}</option>
      @endfor
    </select>
    @template.judges.hint(form, "integration", "It is sent each chat that is judged, as stored and masked.")
  </label>
  @template.judges.field(form, "model", "text", "The name by which your provider knows it.")
</div>
@template.judges.field(form, "maxInputTokens", "numeric", "A longer chat is shortened, and its verdict says so.")
