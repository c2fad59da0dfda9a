@param java.util.List<String> chosen
@param boolean forKey
<fieldset class="stack close">
  <legend>Scopes</legend>
  @if(forKey)<label><input type="checkbox" name="scopes" value="ingest" checked="${chosen.contains("ingest")}"><span>ingest <span class="muted">sends traces and transcripts</span></span></label>@endif
  <label><input type="checkbox" name="scopes" value="read" checked="${chosen.contains("read")}"><span>read <span class="muted">reads conversations@if(forKey), here and by the API@endif</span></span></label>
  <label><input type="checkbox" name="scopes" value="review" checked="${chosen.contains("review")}"><span>review <span class="muted">reads and scores</span></span></label>
  @if(forKey)<label><input type="checkbox" name="scopes" value="test" checked="${chosen.contains("test")}"><span>test <span class="muted">loads and runs suites</span></span></label>@endif
  <label><input type="checkbox" name="scopes" value="admin" checked="${chosen.contains("admin")}"><span>admin <span class="muted">does all that, erases, and changes settings</span></span></label>
</fieldset>
