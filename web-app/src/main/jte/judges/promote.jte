@import dev.turnbook.webapp.page.Formats
@param dev.turnbook.application.access.session.SignedInSession visit
@param dev.turnbook.quality.judges.Judge judge
@param int version
@template.settings.confirm(visit = visit, id = "promote-" + version, label = "Promote", look = "primary", question = "Promote version " + version + "?", action = dev.turnbook.webapp.judges.JudgeLinks.judge(judge) + "/versions/" + version + "/promote", content = @`From now on it publishes this judge's verdicts, for up to ${Formats.count(judge.schedule().dailyTokens(), "token")} a day. A past chat is judged only if it goes on.@if(judge.schedule().paused()) The judge stays paused until you resume it.@endif`)
