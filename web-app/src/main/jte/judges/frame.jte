@param dev.turnbook.application.access.session.SignedInSession visit
@param String title
@param dev.turnbook.quality.judges.Judge judge = null
@param gg.jte.Content content
@template.settings.frame(visit = visit, tab = "Judges", title = title, style = "judges", script = "judges", content = @`
@if(judge != null)<p class="small"><a href="${dev.turnbook.webapp.judges.JudgeLinks.judge(judge)}">Back to <bdi>${judge.name()}</bdi></a></p>@endif
${content}
`)
