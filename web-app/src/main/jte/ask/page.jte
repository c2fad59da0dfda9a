@import dev.turnbook.quality.ask.Question
@param dev.turnbook.webapp.ask.AskPage.Model model
!{var form = model.form();}
@template.layout(visit = model.visit(), title = "Ask · " + model.chat().externalId(), section = "Conversations", style = "ask", script = "ask", content = @`
<div class="stack">
  @template.chat.header(model.visit(), model.chat(), "Ask")
  <div class="stack asking">
    @if(model.off())
      <p class="notice">Questions are off on this server.</p>
    @elseif(model.connections().isEmpty())
      <p class="notice">Asking needs a connection to a model, and this workspace has none. @if(model.visit().isAdmin())<a href="/app/settings/integrations">Add one</a>@else An admin can add one.@endif</p>
    @else
      <%-- The form has no stamp, with which a repeat would wait for the answer and then ask again. --%>
      <form class="card stack" id="ask" method="post" action="${model.action()}" data-workspace="${model.visit().workspace()}">
        @template.csrf(model.visit(), false)
        @template.settings.cause(model.error())
        <label>Question
          <textarea name="question" rows="3" required maxlength="${Question.MAX_CHARS}" dir="auto" placeholder="Why did the agent not do what the user asked?">${form.get("question")}</textarea>
        </label>
        <div class="whom">
          <label>Connection
            <select name="integration">
              @for(var connection : model.connections())<option value="${connection.id()}" selected="${connection.id().equals(form.get("integration"))}">${connection.name()}</option>@endfor
            </select>
          </label>
          <label>Model <input name="model" value="${form.get("model")}" required maxlength="${dev.turnbook.quality.models.ModelChoice.MAX_NAME}" autocapitalize="off" spellcheck="false" placeholder="As the provider names it"></label>
        </div>
        <div class="row"><button class="primary">Ask</button><span class="muted" id="waiting" role="status"></span></div>
        <p class="muted small">The model gets this conversation as it is stored, and may read others of this workspace. An answer can take two minutes, and is not kept.</p>
      </form>
    @endif
    @if(model.answer() != null)@template.ask.answer(model)@endif
  </div>
</div>
`)
