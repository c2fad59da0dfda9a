@import dev.turnbook.webapp.page.Formats
@param dev.turnbook.webapp.unlisted.UnlistedPage.Model model
@param dev.turnbook.webapp.unlisted.UnlistedSection section
!{var kind = section.kind();}
!{boolean searched = !model.search().isEmpty();}
!{boolean more = section.nextCursor() != null;}
<section class="card flush unlisted" id="${kind.label()}">
  <header>
    <h2>${kind.title()} <span class="badge total">${section.total()}</span></h2>
    <p class="muted small">${kind.reason()}</p>
    @if(searched && section.examined() > 0)
      <p class="small searched">
        Found “${model.search()}” in ${section.items().isEmpty() ? "none" : Formats.number(section.items().size())} of
        ${model.continued() ? "the next " : more ? "the first " : ""}${Formats.count(section.examined(), kind.noun())}.
        @if(more)The rest were not searched yet.@endif
      </p>
    @endif
  </header>
  @if(!section.items().isEmpty())
    <ul>@for(var item : section.items())@template.unlisted.item(item)@endfor</ul>
  @endif
  @if(more || model.showsOneKind())
    <nav class="row spread" aria-label="Pages of ${kind.title()}">
      <span>@if(model.showsOneKind())<a class="button start" href="${model.start()}">Back to the start</a>@endif</span>
      @if(more)<a class="button" rel="next" href="${model.after(section)}">${searched ? "Search further" : "More"}</a>@endif
    </nav>
  @endif
</section>
