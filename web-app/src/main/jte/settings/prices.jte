@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.settings.*
@param PricesPage.Model model
!{var list = model.settings().list();}
!{var builtIn = model.settings().builtIn();}
@template.settings.frame(visit = model.visit(), tab = "Prices", content = @`
@template.settings.usedModels(model)
@template.settings.ownPrices(model)
<section class="card stack" id="list">
  <div>
    <h2>Price list</h2>
    <p class="muted">Turnbook has the prices of ${Formats.count(builtIn.models(), "model")} built in, as of ${builtIn.asOf()}. A list that you import goes before them.</p>
  </div>
  @if(list != null)
    <div class="row imported">
      <span>${Formats.count(list.models(), "model")} from ${Formats.count(list.providers(), "provider")}, imported @template.time(list.importedAt())</span>
      @template.settings.confirm(visit = model.visit(), id = "remove-list", label = "Remove", question = "Remove the imported list?", action = PricesPage.PATH + "/list/remove", content = @`Calls that only this list prices become unpriced. Own prices stay.`)
    </div>
  @endif
  <form class="stack" id="price-list" data-upload="/app/settings/prices/list" data-stamp="${dev.turnbook.webapp.page.FormStamps.current()}">
    <noscript><p class="notice warn">Sending a file needs JavaScript. Without it, use <code>./turnbook prices import</code>.</p></noscript>
    <label>File
      <input type="file" accept=".json,.gz" required>
      <small>JSON in the format of pydantic/genai-prices. It replaces the list that was imported before.</small>
    </label>
    <div class="outcome" aria-live="polite"></div>
    <div class="row"><button class="primary">Import the list</button></div>
  </form>
</section>
`)
