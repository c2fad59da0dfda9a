@param dev.turnbook.webapp.settings.RetentionPage.Model model
!{var form = model.form();}
@template.settings.frame(visit = model.visit(), tab = "Retention", content = @`
<section class="card stack close">
  <h2>In force now</h2>
  @template.settings.policy(model.current())
  @if(model.isOn())
    <form class="row" id="turn-off" method="post" action="/app/settings/retention/off">
      @template.csrf(model.visit())
      <button>Turn retention off</button>
      <span class="muted small">Nothing more expires. What has expired stays deleted.</span>
    </form>
  @endif
</section>
<form class="card stack" method="post" action="/app/settings/retention">
  @template.csrf(model.visit())
  <div><h2>Change retention</h2><p class="muted">Ages count from arrival. Leave a field empty to keep for ever. Chat ids and totals always stay.</p></div>
  @template.settings.cause(model.error())
  <div class="pair">
    <label>Days to keep traces <input name="traceDays" inputmode="numeric" value="${form.get("traceDays")}" placeholder="For ever"><small>Spans, with their words, steps and labels.</small></label>
    <label>Days to keep transcripts <input name="transcriptDays" inputmode="numeric" value="${form.get("transcriptDays")}" placeholder="For ever"><small>Imported messages, instructions and metadata, posted scores and comments.</small></label>
  </div>
  <h3>Keep some traces longer</h3>
  <label><input type="checkbox" name="keepLonger.failed" value="true" checked="${form.has("keepLonger.failed")}">Traces that failed</label>
  <div class="pair">
    <label>Slower than <input name="keepLonger.slowerThanMs" inputmode="numeric" value="${form.get("keepLonger.slowerThanMs")}"><small>Milliseconds that a turn took.</small></label>
    <label>Days to keep these traces <input name="keepLonger.days" inputmode="numeric" value="${form.get("keepLonger.days")}"></label>
  </div>
  <h3>Delete some attributes sooner</h3>
  <div class="pair">
    <label>Attribute names <textarea name="attributes.names" rows="2">${form.get("attributes.names")}</textarea><small>One on each line, such as audio.url.</small></label>
    <label>Days to keep these attributes <input name="attributes.days" inputmode="numeric" value="${form.get("attributes.days")}"></label>
  </div>
  <div class="row"><button class="primary">Review the change</button></div>
</form>
`)
