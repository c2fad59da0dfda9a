@import dev.turnbook.webapp.judges.*
@param JudgeFormPages.Model model
!{var form = model.form();}
@template.judges.frame(visit = model.visit(), title = "New judge", content = @`
@if(model.connections().isEmpty())
  @template.judges.noConnection()
@else
  <form class="card stack judge-form" method="post" action="${JudgeLinks.NEW}" autocomplete="off">
    @template.csrf(model.visit())
    <div><h2>New judge</h2><p class="muted">It begins as a draft, which publishes nothing. Next you see what a trial on past chats would cost.</p></div>
    @template.judges.problem(form)
    @template.judges.field(form, "name", "text", "Its verdicts are scores of this name, so it cannot be changed.")
    @template.judges.definitionFields(model)
    @template.judges.scheduleFields(form)
    <label><input type="checkbox" name="live" checked="${form.typed().has("live")}">Go live at once, without a trial</label>
    <div class="row"><button class="primary">Save the judge</button><a href="${JudgeLinks.ALL}">Cancel</a></div>
  </form>
@endif
`)
