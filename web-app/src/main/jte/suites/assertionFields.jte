@import dev.turnbook.quality.suites.Assertion
@import dev.turnbook.query.conversation.SignalWords
@import dev.turnbook.query.signals.SignalKind
@import dev.turnbook.webapp.suites.*
@param CasePage.Model model
!{var rows = model.form().rows();}
!{var grown = model.grown().equals("assertions");}
<section class="card stack">
  <div><h2>Assertions</h2><p class="muted small">The case passes when all of them hold. A row without a value is left out.</p></div>
  @for(int i = 0; i < rows.size() + (grown ? 3 : 2); i++)
    !{var row = i < rows.size() ? rows.get(i) : CaseForm.Row.EMPTY;}
    !{var number = i + 1;}
    <fieldset class="assertion">
      <legend>Assertion ${number}</legend>
      <label>Kind
        <select name="kind${number}" autofocus="${grown && i == rows.size()}">
          @for(var kind : Assertion.Kind.values())<option value="${kind.field()}" selected="${kind.field().equals(row.kind())}">${SuiteWords.kind(kind)}</option>@endfor
        </select>
      </label>
      <label class="value">Value <input name="value${number}" value="${row.value()}" list="suggestions" dir="auto" autocomplete="off" spellcheck="false"></label>
      <label class="turn">Turn <input name="turn${number}" value="${row.turn()}" inputmode="numeric" placeholder="Any"></label>
      <label class="at-least">At least <input name="atLeast${number}" value="${row.atLeast()}" inputmode="decimal"></label>
      @if(i < rows.size())<label class="remove"><input type="checkbox" name="remove${number}">Remove</label>@endif
    </fieldset>
  @endfor
  <datalist id="suggestions">
    @for(var tool : model.tools())<option value="${tool}" data-kinds="toolCalled toolNotCalled">Tool of this chat</option>@endfor
    @for(var kind : SignalKind.values())<option value="${kind.label()}" data-kinds="noSignal">${SignalWords.of(kind).meaning()}</option>@endfor
    @for(var judge : model.judges())<option value="${judge}" data-kinds="judge">Judge</option>@endfor
  </datalist>
  <div class="row"><button name="more" value="assertions" formnovalidate>More assertions</button></div>
</section>
