@import dev.turnbook.webapp.judges.*
@param JudgeFormPages.Model model
!{var judge = model.judge();}
@template.judges.frame(visit = model.visit(), title = "New version of " + judge.name(), judge = judge, content = @`
@if(model.connections().isEmpty())
  @template.judges.noConnection()
@else
  <form class="card stack judge-form" method="post" action="${JudgeLinks.judge(judge)}/version" autocomplete="off">
    @template.csrf(model.visit())
    <div><h2>New version</h2><p class="muted">It publishes nothing until you promote it, so you can try it first.</p></div>
    @template.judges.problem(model.form())
    @template.judges.definitionFields(model)
    <div class="row"><button class="primary">Save the version</button></div>
  </form>
@endif
`)
