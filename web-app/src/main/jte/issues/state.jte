@import dev.turnbook.webapp.issues.IssueWords
@param dev.turnbook.quality.issues.IssueState state
<span class="badge state ${IssueWords.look(state)}">${IssueWords.state(state)}</span>
