@import dev.turnbook.webapp.judges.*
@param JudgeFormPages.Model model
!{var judge = model.judge();}
@template.judges.frame(visit = model.visit(), title = "Schedule of " + judge.name(), judge = judge, content = @`
<form class="card stack judge-form" method="post" action="${JudgeLinks.judge(judge)}/schedule" autocomplete="off">
  @template.csrf(model.visit())
  <h2>Budget and schedule</h2>
  @template.judges.problem(model.form())
  @template.judges.scheduleFields(model.form())
  <div class="row"><button class="primary">Save</button></div>
</form>
`)
