@import dev.turnbook.quality.insights.TopicRequest
@import dev.turnbook.quality.insights.TopicRun
@import dev.turnbook.webapp.issues.IssueLinks
@import dev.turnbook.webapp.issues.IssueWords
@import dev.turnbook.webapp.issues.TopicsPage
@import dev.turnbook.webapp.page.DayRange
@import dev.turnbook.webapp.page.Formats
@param TopicsPage.Model model
!{var run = model.run();}
!{var form = model.form();}
@template.layout(visit = model.visit(), title = "Topics", section = "Issues", style = "issues", content = @`
<div class="stack issue">
  <a class="back small" href="${IssueLinks.LIST}">← Issues</a>
  <div><h1>Topics</h1><p class="muted">What your conversations are about, as a model reads their opening words.</p></div>
  @if(run != null)
    <section class="card stack analysis">
      <div class="row spread"><h2>Latest run</h2>@if(model.isRunning())<a class="button" href="${TopicsPage.PATH}">Refresh</a>@endif</div>
      <p class="notice ${run.state() == TopicRun.State.FAILED ? "bad" : run.state() == TopicRun.State.DONE ? "good" : "info"}">${IssueWords.progress(run)}</p>
      <p class="muted small">${Formats.number(run.tokens())} of at most ${Formats.number(run.maxTokens())} tokens of <bdi>${run.model()}</bdi>. Asked by <bdi>${run.askedBy()}</bdi> · @template.time(run.askedAt())</p>
    </section>
  @endif
  @if(!model.topics().isEmpty())
    <section class="card stack">
      <div class="row spread"><h2>Topics of all time</h2><span class="badge info">Written by a model</span></div>
      <ul class="lines">
        @for(var topic : model.topics())
          <li class="row spread"><a href="${model.conversations(topic)}"><bdi>${topic.name()}</bdi></a><span class="muted">${Formats.count(topic.conversations(), "conversation")}</span></li>
        @endfor
      </ul>
      <p><a href="/app/overview?by=topic">Show the figures by topic</a></p>
    </section>
  @endif
  @if(!model.isRunning() && !form.connections().isEmpty())
    <form class="card stack" method="post" action="${TopicsPage.PATH}">
      <h2>Find topics</h2>
      @template.csrf(model.visit())
      @template.issues.modelFields(form)
      <div class="model-fields">
        <label>${DayRange.FIRST_LABEL} <input type="date" name="first" value="${form.typed().get("first")}"></label>
        <label>${DayRange.LAST_LABEL} <input type="date" name="last" value="${form.typed().get("last")}"></label>
        <label>Most tokens <input type="number" name="maxTokens" required min="${TopicRequest.LEAST_TOKENS}" max="${TopicRequest.MOST_TOKENS}" value="${form.typed().get("maxTokens")}"></label>
      </div>
      <p class="muted small">This sends the opening words of each conversation that started on these days and has no topic yet. Leave the days empty for all time. The run stops before it would take more tokens than you allow.</p>
      <div class="row"><button class="primary">Find topics</button></div>
    </form>
  @elseif(form.problem() != null)
    <p class="notice bad" role="alert">${form.problem()}</p>
  @elseif(!model.isRunning())
    @template.issues.noModel(model.visit(), "topics")
  @endif
</div>
`)
