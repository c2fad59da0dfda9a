@import dev.turnbook.quality.suites.Persona
@param dev.turnbook.webapp.suites.CasePage.Model model
!{var definition = model.stored().definition();}
<section class="card stack close">
  @if(model.chat() != null)
    @template.suites.chat(model)
  @elseif(definition.script() != null)
    <h2>Messages</h2>
    <ol class="said">@for(var message : definition.script())<li><p class="words">${message}</p></li>@endfor</ol>
  @else
    <h2>Persona</h2>
    <p class="words">${Persona.named(definition.persona()).map(Persona::description).orElse(definition.persona())}</p>
    <h2>Goal</h2>
    <p class="words">${definition.goal()}</p>
  @endif
</section>
@if(!definition.assertions().isEmpty())
  <section class="card stack close">
    <h2>Assertions</h2>
    <ul class="claims">@for(var assertion : definition.assertions())<li>${assertion.describe()}</li>@endfor</ul>
  </section>
@endif
