@param dev.turnbook.webapp.history.ChatWithHistory chat
@param long from
@param long to
<form class="compare" action="${chat.link("diff")}">
  <label>From <input type="number" name="from" value="${from}" min="0" max="${chat.version()}" required></label>
  <label>To <input type="number" name="to" value="${to}" min="0" max="${chat.version()}" required></label>
  <button>Compare</button>
</form>
