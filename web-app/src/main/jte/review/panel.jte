@import dev.turnbook.webapp.chat.*
@import dev.turnbook.webapp.review.*
@param ReviewPanel panel
@param Excerpt excerpt
@param gg.jte.Content suiteOffer
!{var chat = panel.window().summary();}
!{var form = panel.form();}
!{var own = panel.ownScores();}
!{var queue = panel.queue();}
<details class="review" data-part="review" open="${panel.isOpen()}">
  <summary data-shortcut="r" aria-label="${queue == null ? "Review" : "Review: " + panel.progress()}">Review@if(queue != null): <span class="progress">${panel.progress()}</span>@endif</summary>
  <form id="review-form" method="post" action="${panel.action()}">
    @template.csrf(panel.visit())
    <input type="hidden" name="readVersion" value="${chat.version()}">
    <input type="hidden" name="readTurn" value="${form.get("readTurn")}">
    <%-- Enter in a field presses the form's first button, which must not be a label. --%>
    <button hidden>Save</button>
    @template.notice(ReviewPanel.NOTICE)
    @template.settings.cause(panel.error())
    <div class="row">
      <label class="small"><input type="radio" name="on" value="" checked="${!form.has("on")}" data-pick="chat" data-words="the whole chat">The whole chat</label>
      <strong class="small picked" role="status"></strong>
      @for(var set : panel.sets())
        <div class="row choices" role="group" aria-label="${set.name()}">
          <span class="muted small">${set.name()}</span>
          @for(var button : panel.buttons(set))
            <button name="choice" value="${button.value()}" data-number="${button.key()}">@if(button.key() != null)<kbd aria-hidden="true">${button.key()}</kbd>@endif${button.choice().label()}</button>
          @endfor
        </div>
      @endfor
      @if(queue != null)
        <span class="row onward">
          <a class="button" href="${queue.before(chat.id())}" data-shortcut="K">Back</a>
          <a class="button${own.isEmpty() ? "" : " primary"}" href="${queue.after(chat.id())}" data-shortcut="J">${own.isEmpty() ? "Skip" : "Next chat"}</a>
        </span>
      @endif
    </div>
    <div class="row write">
      <textarea name="text" rows="1" dir="auto" placeholder="Comment" aria-label="Comment">${form.get("text")}</textarea>
      <button data-save>Save</button>
    </div>
    <div class="row small more">
      @for(var score : excerpt.of(own))
        !{var words = excerpt.label(score.name()) + ": " + excerpt.label(ValueFormatter.result(score)) + " on " + ReviewWords.target(score.target());}
        <span class="own">${words} <button class="quiet" form="withdraw-form" formaction="${panel.withdrawal(score)}" aria-label="Withdraw ${words}">Withdraw</button></span>
      @endfor
      ${suiteOffer}
      <details class="free" data-key="free" open="${form.has("name") || form.has("value") || form.has("label") || form.has("explanation")}">
        <summary class="muted">Another score</summary>
        <div class="fields">
          <label>Name <input name="name" value="${form.get("name")}" placeholder="solved"></label>
          <label>Value <input name="value" value="${form.get("value")}" type="number" step="any"></label>
          <label>Label <input name="label" value="${form.get("label")}"></label>
          <label>Explanation <textarea name="explanation" rows="1" dir="auto">${form.get("explanation")}</textarea></label>
          <div><button>Save the score</button></div>
        </div>
      </details>
    </div>
    <p class="legend muted small">
      <span><kbd>1</kbd>–<kbd>9</kbd> label</span>
      <span><kbd>c</kbd> comment</span>
      <span><kbd>Ctrl</kbd> <kbd>Enter</kbd> save</span>
      <span><kbd>Esc</kbd> stop typing</span>
      <span><kbd>j</kbd> <kbd>k</kbd> move</span>
      <span><kbd>t</kbd> this turn</span>
      <span><kbd>m</kbd> <kbd>M</kbd> next, previous message</span>
      <span><kbd>w</kbd> whole chat</span>
      @if(queue != null)<span><kbd>J</kbd> <kbd>K</kbd> next, previous chat</span>@endif
    </p>
  </form>
  <form id="withdraw-form" method="post" action="${panel.action()}" hidden>@template.csrf(panel.visit())</form>
</details>
