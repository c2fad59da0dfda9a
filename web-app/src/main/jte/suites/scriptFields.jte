@param dev.turnbook.webapp.suites.CasePage.Model model
!{var script = model.form().script();}
!{var grown = model.grown().equals("messages");}
<div><h2>Messages</h2><p class="muted small">The agent gets them in this order, whatever it replies. An empty one is left out.</p></div>
@for(int i = 0; i < script.size() + (grown || script.isEmpty() ? 3 : 1); i++)
  <label>Message ${i + 1} @template.suites.textarea(name = "message" + (i + 1), text = i < script.size() ? script.get(i) : "", focused = grown && i == script.size())</label>
@endfor
<div class="row"><button name="more" value="messages" formnovalidate>More messages</button></div>
