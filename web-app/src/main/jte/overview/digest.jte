@import dev.turnbook.webapp.overview.FailuresPage
@param dev.turnbook.webapp.overview.View view
@param dev.turnbook.webapp.overview.FailureDigest digest
<article class="card group">
  @template.overview.total(view, digest.total())
  @for(var wording : digest.wordings())@template.overview.wording(view, wording, false)@endfor
  <a class="small more" href="${view.periodFields().with("of", digest.total().id()).on(FailuresPage.PATH)}">${digest.hasMoreWordings() ? "More wordings" : "More examples"}<span class="unseen"> of ${digest.total().name()}</span></a>
</article>
