@import dev.turnbook.webapp.page.*
@import dev.turnbook.webapp.runs.*
@param ResultPage.Model model
!{var run = model.run();}
!{var result = model.result();}
!{var definition = result.testCase().definition();}
!{var chat = model.chat();}
<%-- A tab's title stays in the browser's history, so it holds no words of a case. --%>
@template.layout(visit = model.visit(), title = "Result " + result.id().substring(0, 8), section = "Tests", style = "runs", script = "chat", content = @`
<div class="stack runs">
  <a class="back small" href="${RunLinks.run(run.id())}">← <bdi>${run.suiteName()}</bdi> · <bdi>${RunWords.name(run)}</bdi></a>
  <div class="row"><h1><bdi>${result.testCase().name()}</bdi></h1>@template.runs.badge(StateBadge.of(result.state(), run))</div>
  <dl class="facts">
    @if(run.trials() > 1)<div><dt>Trial ${result.trial()} of ${run.trials()}</dt><dd>@template.runs.trials(run, model.trials(), result.id())</dd></div>@endif
    @if(definition.conversationId() != null)
      <div><dt>Messages from</dt><dd><a href="${Links.conversation(definition.conversationId())}">The source conversation</a></dd></div>
    @elseif(definition.persona() != null)
      <div><dt>Persona</dt><dd><bdi>${definition.persona()}</bdi></dd></div>
      <div><dt>Goal</dt><dd><bdi>${definition.goal()}</bdi></dd></div>
    @else
      <div><dt>Messages from</dt><dd>A script</dd></div>
    @endif
    @if(result.usage() != null)
      <div><dt>Tokens</dt><dd>${result.usage().usage().hasTokens() ? Formats.tokens(result.usage().usage()) : "–"}</dd></div>
      <div><dt>Cost</dt><dd>${Formats.cost(result.usage())}</dd></div>
    @endif
  </dl>
  @template.runs.resultNotes(model)
  <section class="card stack close" id="assertions">
    <h2>Assertions</h2>
    @if(definition.assertions().isEmpty())
      <p class="muted">The case had no assertions in this run, so it can neither pass nor fail. Add some in <a href="${RunLinks.suite(run)}">its suite</a>.</p>
    @else
      <ul class="findings">
        @for(var finding : result.findings())
          @template.runs.finding(model, finding, false)
        @else
          @for(var assertion : definition.assertions())
            <li><span class="badge">${result.wordsDeleted() ? "Not kept" : "Not checked"}</span><p class="claim"><bdi>${assertion.describe()}</bdi></p></li>
          @endfor
        @endfor
      </ul>
    @endif
  </section>
  @if(!result.turns().isEmpty())
    <h2 class="unseen">Chat</h2>
    @if(!chat.place().values().isEmpty())<a class="back small" href="${RunLinks.result(result.id())}">← All turns</a>@endif
    <div class="card flush entries">
      @for(var turn : chat.turns().items())@template.runs.turn(model, turn)@endfor
    </div>
    @if(result.error() != null && !chat.endsUnanswered() && chat.turns().next() == null)
      <p class="notice warn"><strong>The chat broke off here.</strong> <bdi>${result.error()}</bdi></p>
    @endif
    @template.slicePager(chat.turns(), chat.place())
  @endif
</div>
`)
